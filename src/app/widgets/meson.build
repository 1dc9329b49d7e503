app_sources += files('sheet-cell.c', 'sheet-output.c', 'sheet-rows.c', 'sheet-titles.c', 'sheet-view.c')
app_sources += files('controls.c', 'figure-output.c', 'section.c')
app_resources += files('../../../ui/report/sheet-view.css')
app_sources += files('chart-view-input.c', 'chart-view-output.c', 'chart-view.c')
