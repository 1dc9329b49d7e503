figure_sources += files('column.c', 'fit-report.c', 'workbook.c')
