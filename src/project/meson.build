core_sources += files('project.c', 'stand-in.c')
