unit_tests += files(
  'test-first-events.c',
  'test-driver.c',
  'test-inspection.c', 'test-paths.c',
  'test-timeline.c',
)
threaded_tests += files('test-worker.c')
