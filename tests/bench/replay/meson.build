foreach name : ['step-back', 'stop']
  program = executable(
    'bench-' + name, name + '.c', include_directories: '../..', dependencies: core_dep,
  )
  benchmark(name, program, timeout: 900)
endforeach

if get_option('window')
  benchmark(
    'flat-out',
    find_program('../../gui/headless'),
    args: executable('bench-flat-out', 'flat-out.c', dependencies: [app_dep, test_dep]),
    env: {'GTK_A11Y': 'none'},
    timeout: 900,
  )
endif
