figure_sources += files(
  'column.c',
  'csv.c',
  'fit-charts.c',
  'fit-report.c',
  'headings.c',
  'moment.c',
  'observed.c',
  'package.c',
  'spreadsheet.c',
  'use.c',
  'variants.c',
  'workbook.c',
)
