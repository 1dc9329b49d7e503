app_sources += files('commands.c', 'navigation.c', 'print.c', 'reference-window.c')
