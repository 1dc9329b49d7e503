unit_tests += files('test-example-projects.c')
