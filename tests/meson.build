test_variables = {
  'G_DEBUG': 'fatal-warnings',
  # Without it GLib 2.74 hides leaks from LeakSanitizer.
  'G_SLICE': 'always-malloc',
  'GPSS_SOURCE_ROOT': meson.project_source_root(),
  'LANGUAGE': 'en',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  # Exports are recorded in the user's cache.
  'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
}
test_env = environment(test_variables)

support_lib = static_library('test-support', 'support/support.c', dependencies: core_dep)
tsan_lib = static_library(
  'tsan-glib', 'support/tsan-glib.c', dependencies: gio_dep, build_by_default: false,
)
test_dep = declare_dependency(
  link_with: support_lib,
  link_whole: get_option('b_sanitize') == 'thread' ? tsan_lib : [],
  include_directories: include_directories('.'),
  dependencies: [figure_dep, dependency('cmocka', include_type: 'system')],
)
if get_option('window')
  tabs_dep = declare_dependency(sources: files('support/tabs.c'), dependencies: [app_dep, test_dep])
endif

subdir('unit')
subdir('language')
# The rest run Linux's programs; build-aux/windows-parts/test has windows/ in their place.
if platform == 'windows'
  subdir_done()
endif
subdir('cli')
subdir('fuzz')
subdir('bench')
if get_option('window')
  subdir('gui')
  subdir('install')
  test('all-listed', python, args: ['-B', files('all_listed.py'), meson.project_build_root()])
endif
