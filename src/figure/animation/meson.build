figure_sources += files('scene.c', 'stays.c')
