app_sources += files(
  'findings-list.c',
  'history-page.c',
  'live-bar.c',
  'measure-dialog.c',
  'report-panel.c',
  'sliders.c',
  'tables-page.c',
)
