unit_tests += files('test-files.c', 'test-source.c')
