unit_tests += files('test-estimates.c', 'test-levels.c')
