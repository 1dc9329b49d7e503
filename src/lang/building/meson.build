core_sources += files(
  'addresses.c',
  'blocks.c',
  'change-part.c',
  'draws.c',
  'insert-part.c',
  'layout.c',
  'load.c',
  'part-form.c',
  'rewrite.c',
  'run-length.c',
  'stations.c',
  'times.c',
)
