app_sources += files(
  'export-window.c',
  'export.c',
  'job.c',
  'maker.c', 'refresh.c',
  'outline-list.c',
  'preview-jobs.c',
  'preview.c',
)
