core_sources += files('interval.c', 'queueing.c', 'regression.c')

subdir('fit')
subdir('analysis')
