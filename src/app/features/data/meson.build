app_sources += files(
  'data-panel.c',
  'memory.c',
  'put-dialog.c',
  'reading.c',
)
