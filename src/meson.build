config = configuration_data()
config.set_quoted('GPSS_APP_ID', app_id)
config.set_quoted('GPSS_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('GPSS_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GPSS_DATA_DIR', get_option('prefix') / data_dir)
configure_file(output: 'config.h', configuration: config)

includes = include_directories('.', '../include')

# Each folder uses only those before it; build-aux/lint holds them to that.
core_sources = []
figure_sources = []
subdir('base')
subdir('source')
subdir('stats')
subdir('lang')
subdir('engine')
subdir('replay')
subdir('debug')
subdir('report')
subdir('study')
subdir('project')
subdir('figure')
subdir('data')
subdir('export')

# clang-tidy cannot read GCC's precompiled headers, so the plain build does without them.
precompile = get_option('b_sanitize') != 'none'

core_lib = static_library(
  'gpss-core', core_sources,
  c_pch: precompile ? 'pch/core.h' : [],
  include_directories: includes,
  dependencies: core_deps,
  gnu_symbol_visibility: 'hidden',
)
core_dep = declare_dependency(
  link_with: core_lib, include_directories: includes, dependencies: core_deps,
)

figure_lib = static_library(
  'gpss-figure', figure_sources,
  c_pch: precompile ? 'pch/core.h' : [],
  dependencies: [core_dep, figure_deps],
)
figure_dep = declare_dependency(link_with: figure_lib, dependencies: [core_dep, figure_deps])

subdir('api')
subdir('cli')
if get_option('window')
  subdir('app')
endif
