app_sources += files('diagram-panel.c')
