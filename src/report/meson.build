core_sources += files(
  'classic.c',
  'data.c',
  'gather.c',
  'layout.c',
  'report.c',
)
