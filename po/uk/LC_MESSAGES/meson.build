catalogue = custom_target(
  output: meson.project_name() + '.mo',
  command: ['sh', '-c', 'msgcat --use-first "$0"/*.po | msgfmt -o "$1" -',
            meson.current_source_dir() / '..', '@OUTPUT@'],
  build_always_stale: true,
  build_by_default: true,
  install: true,
  install_dir: get_option('localedir') / 'uk' / 'LC_MESSAGES',
)
