unit_tests += files('test-probe.c', 'test-trace.c')
