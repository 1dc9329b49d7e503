unit_tests += files('test-arrivals.c', 'test-spreadsheet.c')
