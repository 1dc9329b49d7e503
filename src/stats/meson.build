core_sources += files(
  'interval.c',
  'precision.c',
  'quantile.c',
  'queueing.c',
  'regression.c',
  'repeated.c',
)

subdir('fit')
subdir('analysis')
