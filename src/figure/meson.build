figure_sources += files('figure.c', 'geometry.c', 'png-file.c', 'style.c', 'text.c')

subdir('chart')
subdir('diagram')
subdir('timing')
subdir('animation')
