app_sources += files(
  'canvas.c',
  'diagram-commands.c',
  'diagram-panel.c',
  'diagram-run.c',
  'line-map.c',
  'marks.c',
  'viewport.c',
)
