unit_tests += files('test-export.c')
