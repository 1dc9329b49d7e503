unit_tests += files('test-spreadsheet.c')
