app_sources += files(
  'arrivals-page.c',
  'data-panel.c',
  'memory.c',
  'put-dialog.c',
  'reading.c',
)
