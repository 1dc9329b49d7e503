core_sources += files('average.c', 'plot.c', 'probe.c', 'sampler.c', 'trace.c')
