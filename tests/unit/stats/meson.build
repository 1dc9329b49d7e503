unit_tests += files('test-estimates.c', 'test-goodness.c', 'test-levels.c')
