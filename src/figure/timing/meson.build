figure_sources += files('timing.c')
