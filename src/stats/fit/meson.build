core_sources += files(
  'chi-square.c',
  'distribution.c',
  'histogram.c',
  'round.c',
  'sample.c',
  'sequence.c',
)
