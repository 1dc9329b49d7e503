benchmark('study', executable('bench-study', 'study.c', dependencies: core_dep), timeout: 300)
benchmark('optimise', find_program('python3'), args: [files('optimise.py'), gpss], timeout: 600)
benchmark('clinic', find_program('python3'), args: [files('clinic.py'), gpss], timeout: 900)

if get_option('window')
  benchmark(
    'study-panel',
    find_program('../../gui/headless'),
    args: executable('bench-study-panel', 'study-panel.c', dependencies: tabs_dep),
    env: {'GTK_A11Y': 'none'},
    timeout: 600,
  )
endif
