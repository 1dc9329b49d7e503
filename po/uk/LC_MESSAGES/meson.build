# Joined at every build, but touched only when it differs.
ukrainian = custom_target(
  output: 'uk.po',
  command: ['sh', '-ec',
            'msgcat --use-first "$0"/*.po >"$1.new"; cmp -s "$1.new" "$1" || mv "$1.new" "$1"',
            meson.current_source_dir() / '..', '@OUTPUT@'],
  build_always_stale: true,
)
catalogue = custom_target(
  input: ukrainian,
  output: meson.project_name() + '.mo',
  command: ['msgfmt', '-o', '@OUTPUT@', '@INPUT@'],
  build_by_default: true,
  install: true,
  install_dir: get_option('localedir') / 'uk' / 'LC_MESSAGES',
)
