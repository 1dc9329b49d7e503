figure_sources += files('figure.c', 'style.c', 'text.c')

subdir('chart')
subdir('diagram')
subdir('timing')
subdir('animation')
