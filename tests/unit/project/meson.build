unit_tests += files('test-old-runs.c', 'test-project.c', 'test-project-file.c')
