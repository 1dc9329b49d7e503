core_sources += files(
  'classic.c',
  'data.c',
  'compare.c',
  'explain.c',
  'findings.c',
  'gather.c',
  'layout.c',
  'line-changes.c',
  'parse.c',
  'report.c',
  'verify.c',
)
