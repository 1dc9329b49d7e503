benchmark(
  'diagram-layout',
  executable('diagram-layout', 'diagram-layout.c', random_model_source, dependencies: figure_dep),
)
