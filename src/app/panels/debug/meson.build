app_sources += files('debug-panel.c')
