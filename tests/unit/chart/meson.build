unit_tests += files('test-chart.c', 'test-fit.c')
