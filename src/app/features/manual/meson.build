app_sources += files('manual.c', 'manual-page.c', 'manual-window.c')

app_sources += custom_target(
  input: meson.project_source_root() / 'build-aux/manual',
  output: 'manual-resources.c',
  depfile: 'manual-resources.d',
  # The system's own Python is the one that has markdown-it.
  command: [find_program('/usr/bin/python3', 'python3', native: true), '@INPUT@', '@OUTPUT@',
            '@DEPFILE@', find_program('glib-compile-resources', native: true)],
)
