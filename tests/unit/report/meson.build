unit_tests += files('test-report-text.c')
