app_sources += files(
  'faults-notice.c',
  'findings-list.c',
  'history-page.c',
  'live-bar.c',
  'measure-dialog.c',
  'report-check.c',
  'report-panel.c',
  'tables-page.c',
)
