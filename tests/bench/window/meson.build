if get_option('window') and cc.has_function('mallinfo2')
  benchmark(
    'window',
    find_program('../../gui/headless'),
    args: executable('bench-window', 'bench-window.c', dependencies: tabs_dep),
    # Blocks that are free in GLib's slices or in a thread's cache would count as used.
    env: {
      'G_SLICE': 'always-malloc',
      'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0',
      'GTK_A11Y': 'none',
    },
    timeout: 1200,
  )
endif
