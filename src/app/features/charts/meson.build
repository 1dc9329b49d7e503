app_sources += files(
  'chart-list.c',
  'charts-panel.c',
  'details.c',
  'feed.c',
  'fields.c',
  'new-plot.c',
  'options.c',
  'overlay-dialog.c',
  'statements.c',
  'titles.c',
)
