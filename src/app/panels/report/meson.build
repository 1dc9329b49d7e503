app_sources += files(
  'findings-list.c',
  'history-page.c',
  'history.c',
  'live-bar.c',
  'measure-dialog.c',
  'report-panel.c',
  'results.c',
  'sliders.c',
  'tables-page.c',
)
app_resources += files(
  '../../../../ui/report/history-page.ui',
  '../../../../ui/report/live-bar.ui',
  '../../../../ui/report/report-panel.ui',
  '../../../../ui/report/report.css',
  '../../../../ui/report/tables-page.ui',
)
