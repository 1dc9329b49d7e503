core_sources += files('histogram.c', 'law.c', 'round.c', 'sample.c')
