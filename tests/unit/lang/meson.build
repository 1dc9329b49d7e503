unit_tests += files('test-flow.c', 'test-format.c', 'test-settings.c', 'test-translate.c')
