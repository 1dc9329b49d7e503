benchmark(
  'chart-frames', executable('chart-frames', 'chart-frames.c', dependencies: figure_dep),
  timeout: 300,
)
