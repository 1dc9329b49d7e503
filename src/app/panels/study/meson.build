app_sources += files('study-panel.c')
