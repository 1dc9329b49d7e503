if get_option('window') and cc.has_function('mallinfo2')
  benchmark(
    'window',
    find_program('../../gui/headless'),
    args: executable('bench-window', 'bench-window.c', dependencies: [app_dep, test_dep]),
    env: {'G_SLICE': 'always-malloc', 'GTK_A11Y': 'none'},
    timeout: 600,
  )
endif
