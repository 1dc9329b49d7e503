# GIO loads every module of this folder once GIO_EXTRA_MODULES names it.
inspector = shared_module(
  'inspector', 'holds.c', 'inspector.c', 'widgets.c',
  dependencies: dependency('libadwaita-1', include_type: 'system'),
)
