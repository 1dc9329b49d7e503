unit_tests += files('test-number.c', 'test-sheet.c')
