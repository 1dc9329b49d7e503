project(
  'gpss-workbench', 'c',
  version: '0.2.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false'],
)

app_id = 'org.gpssworkbench.Workbench'
platform = host_machine.system() == 'windows' ? 'windows' : 'unix'
cc = meson.get_compiler('c')
fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  # The order of floating-point operations decides the digits of a report.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    # Packing neighbouring counters into vectors slows the engine's inner loop.
    '-fno-tree-slp-vectorize',
    # Spares a jump on each of the engine's calls of log().
    '-fno-plt',
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

# Pinning the API level lets one code base build without warnings on Debian 12 and on current GTK.
foreach library, version : {'GLIB': '2_74', 'GDK': '4_8', 'ADW': '1_2', 'GTK_SOURCE': '5_6'}
  add_project_arguments(
    '-D@0@_VERSION_MIN_REQUIRED=@0@_VERSION_@1@'.format(library, version),
    '-D@0@_VERSION_MAX_ALLOWED=@0@_VERSION_@1@'.format(library, version),
    language: 'c',
  )
endforeach

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
core_deps = [
  gio_dep,
  dependency('gsl', include_type: 'system'),
  dependency('jansson', include_type: 'system'),
  cc.find_library('m', required: false),
]
figure_deps = [
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libzip', include_type: 'system'),
  dependency('xlsxwriter', include_type: 'system'),
]

data_dir = get_option('datadir') / meson.project_name()
program_resources = {}
if platform == 'windows'
  locales = []
  core_deps += dependency('musl-math')
  # As much stack as on Linux, for every thread.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c')
  subdir('data/windows')
else
  locales = custom_target(
    output: 'locales',
    command: [find_program('build-aux/make-message-locale'), '@OUTPUT@'],
    build_by_default: true,
    install: true,
    install_dir: data_dir,
  )
endif

subdir('po')
subdir('data')
subdir('examples')
subdir('src')
if platform == 'unix'
  subdir('data/commands')
endif
if get_option('tests')
  subdir('tests')
endif

# All that is run or packaged, without the tests.
alias_target('programs', [gpss, libgpss, locales, catalogue, examples, get_option('window') ? workbench : []])
