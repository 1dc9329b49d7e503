app_sources += files(
  'chart-list.c',
  'charts-panel.c',
  'details.c',
  'feed.c',
  'fields.c',
  'new-plot.c',
  'options.c',
  'statements.c',
  'titles.c',
)
app_resources += files(
  '../../../../data/icons/scalable/actions/chart-symbolic.svg',
  '../../../../ui/charts/charts.css',
  '../../../../ui/charts/details.ui',
  '../../../../ui/charts/new-plot.ui',
  '../../../../ui/charts/options.ui',
  '../../../../ui/charts/panel.ui',
  '../../../../ui/charts/statements.ui',
)
