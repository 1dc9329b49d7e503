app_sources += files(
  'commands.c',
  'definitions-window.c',
  'navigation.c',
  'print.c',
  'reference-window.c',
  'rename-dialog.c',
)
