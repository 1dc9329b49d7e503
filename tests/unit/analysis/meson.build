unit_tests += files('test-analysis.c')
