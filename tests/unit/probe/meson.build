unit_tests += files('test-trace.c')
