foreach name, sources : {
  'test-diagnostics': ['test-diagnostics.c'],
}
  program = executable(name, sources, 'cases.c', dependencies: test_dep)
  test(name, program, suite: 'language', env: test_env, depends: catalogue, timeout: 300)
endforeach
