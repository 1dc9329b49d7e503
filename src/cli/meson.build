cli_sources = files(
  'check.c',
  'chart.c',
  'diagram.c',
  'export.c',
  'fit.c',
  'format.c',
  'main.c',
  'model.c',
  'optimise.c',
  'options.c',
  'output.c',
  'run.c',
  'study-options.c',
  'study-run.c',
  'study.c',
  'text.c',
  'verify.c',
)

gpss = executable(
  'gpss', cli_sources, program_resources.get('gpss', []),
  dependencies: figure_dep,
  install: true,
)
