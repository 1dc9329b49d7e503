figure_sources += files('column.c', 'fit-charts.c', 'fit-report.c', 'workbook.c')
figure_sources += files(
  'csv.c',
  'headings.c',
  'moment.c',
  'package.c',
  'spreadsheet.c',
  'variants.c',
)
