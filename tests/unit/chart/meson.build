unit_tests += files('test-chart.c', 'test-fit-levels.c', 'test-fit.c', 'test-animation.c', 'test-run-chart.c')
