unit_tests = []
# These also run under ThreadSanitizer.
threaded_tests = []
subdir('base')
subdir('source')
subdir('stats')
subdir('analysis')
subdir('lang')
subdir('editing')
subdir('building')
subdir('engine')
subdir('replay')
subdir('probe')
subdir('report')
subdir('study')
subdir('project')
subdir('chart')
subdir('diagram')
subdir('data')
subdir('export')
subdir('api')
subdir('examples')

foreach source : unit_tests + threaded_tests
  name = fs.stem(source)
  program = executable(name, source, dependencies: test_dep)
  suites = source in threaded_tests ? ['unit', 'threads'] : ['unit']
  # These count outcomes over thousands of runs; other tests take the same code through sanitizers.
  if name.endswith('levels') or name in ['test-theory', 'test-related-streams']
    suites += 'long'
  endif
  test(name, program, suite: suites, env: test_env, depends: catalogue, timeout: 300)
endforeach
