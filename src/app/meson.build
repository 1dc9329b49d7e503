app_sources = files('application.c', 'features.c')

# Each folder uses only those before it, and no feature another; build-aux/lint holds them to that.
subdir('support')
subdir('document')
subdir('widgets')
subdir('editor')
subdir('shell')
subdir('features/charts')
subdir('features/data')
subdir('features/debug')
subdir('features/diagram')
subdir('features/editing')
subdir('features/export')
subdir('features/journal')
subdir('features/manual')
subdir('features/problems')
subdir('features/report')
subdir('features/run')
subdir('features/study')
subdir('features/watch')

app_sources += gnome.compile_resources(
  'resources', '../../ui/workbench.gresource.xml',
  source_dir: '../..',
  c_name: 'wb',
  extra_args: '--manual-register',
)

app_deps = [
  figure_dep,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  dependency('gtksourceview-5', version: '>= 5.6', include_type: 'system'),
]
app_lib = static_library(
  'gpss-app', app_sources, c_pch: precompile ? 'pch/app.h' : [], dependencies: app_deps,
)
# For the program, and for tests and benchmarks that drive the window from inside.
app_dep = declare_dependency(
  link_with: app_lib, dependencies: app_deps, sources: [compiled_schema, catalogue, schemes],
)

workbench = executable(
  'gpss-workbench', 'main.c', program_resources.get('gpss-workbench', []),
  dependencies: app_dep,
  win_subsystem: 'windows',
  install: true,
)
