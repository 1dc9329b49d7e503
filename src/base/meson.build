core_sources += files('error.c', 'json.c', 'language.c', 'lists.c', 'number-reader.c', 'number.c', 'platform-' + platform + '.c', 'progress.c', 'sheet.c')
