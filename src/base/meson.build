core_sources += files('error.c', 'language.c', 'number-reader.c', 'number.c', 'sheet.c')
