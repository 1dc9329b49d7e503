figure_sources += files(
  'chart.c', 'frame.c', 'numbers.c', 'paint.c', 'paint-series.c', 'pointer.c', 'scale.c',
)
figure_sources += files('run/bars.c', 'run/histogram.c', 'run/law.c', 'run/plot.c', 'run/run-chart.c')
figure_sources += files('study/study-chart.c')
