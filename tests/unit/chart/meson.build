unit_tests += files('test-chart.c', 'test-fit-levels.c', 'test-fit.c', 'test-run-chart.c')
