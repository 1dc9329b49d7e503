core_sources += files(
  'agreement.c',
  'candidates.c',
  'fits.c',
  'goodness.c',
  'histogram.c',
  'likelihood.c',
  'ranking.c',
  'round.c',
  'run-fit.c',
  'sample.c',
  'sequence.c',
)
