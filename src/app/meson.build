app_sources = files(
  'application.c',
  'chart-command.c',
  'dialogs.c',
  'document-buffer.c',
  'document-file.c',
  'document.c',
  'drafts.c',
  'errand.c',
  'examples.c',
  'info-windows.c',
  'menu-focus.c',
  'notice.c',
  'page.c',
  'panel.c',
  'preferences-window.c',
  'preferences.c',
  'recent.c',
  'saving.c',
  'scrollers.c',
  'session.c',
  'settings-window.c',
  'tab-drag.c',
  'ukrainian-keys.c',
  'welcome.c',
  'window-closing.c',
  'window-commands.c',
  'window-files.c',
  'window-panels.c',
  'window.c',
)

# Each becomes WB_RESOURCE("its/path/from/the/top"), and every style sheet is loaded.
app_resources = app_icon + files(
  '../../ui/shell/notice.ui',
  '../../ui/shell/preferences-window.ui',
  '../../ui/shell/shell.css',
  '../../ui/shell/welcome.ui',
  '../../ui/shell/window.ui',
)

subdir('widgets')
subdir('run')
subdir('editor')
subdir('export')
subdir('panels/charts')
subdir('panels/debug')
subdir('panels/diagram')
subdir('panels/journal')
subdir('panels/problems')
subdir('panels/report')
subdir('panels/study')

app_sources += custom_target(
  input: app_resources,
  output: 'resources.c',
  command: [
    find_program('../../build-aux/bundle-resources'), '@SOURCE_ROOT@', '@OUTPUT@', '@INPUT@',
  ],
)

app_deps = [
  figure_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
]
app_lib = static_library('gpss-app', app_sources, dependencies: app_deps)
# For the program, and for tests and benchmarks that drive the window from inside.
app_dep = declare_dependency(
  link_with: app_lib, dependencies: app_deps, sources: [compiled_schema, catalogue, schemes],
)

workbench = executable(
  'gpss-workbench', 'main.c',
  dependencies: app_dep,
  win_subsystem: 'windows',
  install: true,
)
