app_sources += files('export.c')
