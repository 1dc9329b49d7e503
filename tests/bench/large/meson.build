benchmark('commands', find_program('python3'), args: [files('commands.py'), gpss], timeout: 1200)

if get_option('window')
  benchmark(
    'stalls',
    find_program('../../gui/headless'),
    args: [find_program('/usr/bin/python3', 'python3').full_path(), files('stalls.py')],
    env: {
      'WORKBENCH': workbench.full_path(),
      'PYTHONPATH': meson.project_source_root() / 'tests/gui',
    },
    timeout: 1800,
  )
endif
