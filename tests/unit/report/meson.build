unit_tests += files('test-report-pairs.c', 'test-report-run.c', 'test-report-text.c')
