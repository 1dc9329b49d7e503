core_sources += files(
  'candidates.c',
  'chi-square.c',
  'distribution.c',
  'fits.c',
  'goodness.c',
  'histogram.c',
  'likelihood.c',
  'ranking.c',
  'round.c',
  'sample.c',
  'sequence.c',
)
