unit_tests += files('test-source.c')

foreach name : ['test-files', 'test-files-' + platform]
  program = executable(name, name + '.c', 'place.c', dependencies: test_dep)
  test(name, program, suite: 'unit', env: test_env)
endforeach
