core_sources += files('trace.c')
