app_sources += files(
  'breakpoints-page.c',
  'chains-page.c',
  'debug-panel.c',
  'events-page.c',
  'page.c',
  'waits-page.c',
  'watches-page.c',
  'xact-page.c',
)
