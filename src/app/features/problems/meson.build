app_sources += files('problems-panel.c')
