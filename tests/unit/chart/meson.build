unit_tests += files('test-chart.c', 'test-fit.c', 'test-run-chart.c')
