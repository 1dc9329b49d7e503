libgpss = shared_library(
  'gpss', 'simulation.c',
  dependencies: core_dep,
  gnu_symbol_visibility: 'hidden',
  version: '1.0.0',
  install: true,
)
install_headers('../../include/gpss/gpss.h', subdir: 'gpss')

# Named by flags, as the shared library's own dependencies are no concern of its users.
import('pkgconfig').generate(
  name: 'gpss',
  description: 'Runs models in the GPSS simulation language',
  libraries: ['-L${libdir}', '-lgpss'],
)
