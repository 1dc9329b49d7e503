app_sources += files('sheet-cell.c', 'sheet-rows.c', 'sheet-view.c')
app_resources += files('../../../ui/report/sheet-view.css')
app_sources += files('chart-view.c')
