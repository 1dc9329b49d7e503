figure_sources += files('column.c', 'fit-charts.c', 'fit-report.c', 'workbook.c')
