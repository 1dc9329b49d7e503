benchmark(
  'chart-frames', executable('chart-frames', 'chart-frames.c', dependencies: figure_dep),
  timeout: 300,
)
benchmark(
  'animation',
  executable('animation-frames', 'animation-frames.c', dependencies: figure_dep),
  args: files('../../../examples/en/08-clinic.gps'),
  timeout: 300,
)
