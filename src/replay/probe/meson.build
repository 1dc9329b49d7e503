core_sources += files('average.c', 'plot.c', 'probe.c', 'trace.c')
