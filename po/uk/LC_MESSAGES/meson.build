catalogue = custom_target(
  input: ukrainian,
  output: meson.project_name() + '.mo',
  command: ['msgfmt', '-o', '@OUTPUT@', '@INPUT@'],
  build_by_default: true,
  install: true,
  install_dir: get_option('localedir') / 'uk' / 'LC_MESSAGES',
)
