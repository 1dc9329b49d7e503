app_sources += files('report-panel.c')
