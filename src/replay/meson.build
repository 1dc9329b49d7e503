core_sources += files(
  'breakpoints.c',
  'checkpoints.c',
  'chronicle.c',
  'driver.c',
  'inspect/condition.c',
  'inspect/inspection.c',
  'inspect/naming.c',
  'inspect/operands.c',
  'inspect/recall.c',
  'inspect/whereabouts.c',
  'inspect/why.c',
  'news.c',
  'reading.c',
  'recipe.c',
  'step.c',
  'stillness.c',
  'timeline.c',
  'worker.c',
)

subdir('probe')
