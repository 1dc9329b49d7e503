figure_sources += files('figure.c', 'png-file.c', 'style.c', 'text.c')

subdir('chart')
subdir('diagram')
subdir('timing')
subdir('animation')
