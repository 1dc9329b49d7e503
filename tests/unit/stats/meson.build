unit_tests += files('test-estimates.c')
