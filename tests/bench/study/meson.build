benchmark('study', executable('bench-study', 'study.c', dependencies: core_dep), timeout: 300)

if get_option('window')
  benchmark(
    'study-panel',
    find_program('../../gui/headless'),
    args: executable('bench-study-panel', 'study-panel.c', dependencies: tabs_dep),
    env: {'GTK_A11Y': 'none'},
    timeout: 600,
  )
endif
