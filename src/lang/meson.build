core_sources += files('lexer.c', 'settings.c', 'syntax.c', 'words.c')
