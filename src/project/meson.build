core_sources += files('charts.c', 'fields.c', 'measures.c', 'runs.c', 'studies.c')
core_sources += files('model-file.c', 'merge.c', 'project.c', 'schema.c')
core_sources += files('scheme-edits.c')
