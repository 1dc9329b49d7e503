app_sources += files(
  'journal.c',
  'questions.c',
  'run-breakpoints.c',
  'run-controls.c',
  'run-expressions.c',
  'run-orders.c',
  'run.c',
  'status-bar.c',
)
app_resources += files(
  '../../../ui/debug/debug.css',
  '../../../ui/debug/run-controls.ui',
  '../../../ui/debug/status-bar.ui',
)
