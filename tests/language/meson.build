foreach name, sources : {
  'test-diagnostics': ['test-diagnostics.c'],
  'test-models': ['test-models.c', 'coverage.c'],
}
  program = executable(name, sources, 'cases.c', dependencies: test_dep)
  test(name, program, suite: 'language', env: test_env, depends: catalogue, timeout: 300)
endforeach
