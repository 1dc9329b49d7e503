core_sources += files('charts.c', 'fields.c', 'measures.c', 'runs.c', 'studies.c')
core_sources += files('model-file.c', 'project.c')
core_sources += files('scheme-edits.c')
