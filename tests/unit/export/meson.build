unit_tests += files('test-export.c', 'test-formula.c', 'test-outline.c')
