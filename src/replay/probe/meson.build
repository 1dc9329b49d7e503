core_sources += files('plot.c', 'probe.c', 'trace.c')
