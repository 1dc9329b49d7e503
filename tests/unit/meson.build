unit_tests = []
subdir('base')
subdir('source')
subdir('stats')
subdir('lang')
subdir('editing')
subdir('engine')
subdir('replay')
subdir('probe')
subdir('report')
subdir('study')
subdir('project')
subdir('chart')
subdir('diagram')
subdir('export')
subdir('api')

foreach source : unit_tests
  name = fs.stem(source)
  program = executable(name, source, dependencies: test_dep)
  test(name, program, suite: 'unit', env: test_env, depends: catalogue, timeout: 300)
endforeach
