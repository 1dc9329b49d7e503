test(
  'install', python,
  args: ['-B', files('test_install.py')],
  env: test_variables + {
    'GPSS_BUILD_ROOT': meson.project_build_root(),
    'GPSS_DATADIR': get_option('prefix') / get_option('datadir'),
  },
  suite: 'install',
  timeout: 300,
)
