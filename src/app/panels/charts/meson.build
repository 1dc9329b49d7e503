app_sources += files('charts-panel.c')
