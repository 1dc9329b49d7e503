unit_tests += files('test-project.c', 'test-project-file.c')
