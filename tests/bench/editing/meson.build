if get_option('window')
  benchmark(
    'typing',
    find_program('../../gui/headless'),
    args: executable('bench-typing', 'bench-typing.c', dependencies: app_dep),
    env: {'GTK_A11Y': 'none'},
  )
endif
