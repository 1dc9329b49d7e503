figure_sources += files(
  'chart.c', 'frame.c', 'numbers.c', 'paint.c', 'paint-series.c', 'pointer.c', 'scale.c',
)
