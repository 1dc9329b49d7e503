unit_tests += files('test-project.c')
