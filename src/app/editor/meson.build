app_sources += files('editor.c')
