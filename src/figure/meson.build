figure_sources += files('figure.c')

subdir('chart')
subdir('diagram')
