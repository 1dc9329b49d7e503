core_sources += files('error.c', 'language.c', 'number.c', 'sheet.c')
