app_sources += files('journal-panel.c')
