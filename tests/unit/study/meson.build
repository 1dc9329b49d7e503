unit_tests += files(
  'test-study-answer.c',
  'test-study-entities.c',
  'test-study-levels.c',
  'test-study-outcomes.c',
  'test-study-plan.c',
  'test-study-search.c',
  'test-study-seeds.c',
  'test-study-spread.c',
  'test-study-variants.c',
  'test-study-warm-up.c',
  'test-study-write-up.c',
)
threaded_tests += files('test-study-runner.c')
