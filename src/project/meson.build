core_sources += files(
  'charts.c',
  'fields.c',
  'measures.c',
  'merge.c',
  'model-file.c',
  'other-models.c',
  'project-file.c',
  'project.c',
  'runs.c',
  'schema.c',
  'scheme-edits.c',
  'studies.c',
)
