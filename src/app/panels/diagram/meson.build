app_sources += files(
  'canvas.c',
  'diagram-commands.c',
  'diagram-panel.c',
  'diagram-run.c',
  'line-map.c',
  'marks.c',
  'viewport.c',
)
app_resources += files(
  '../../../../ui/diagram/diagram-panel.ui',
  '../../../../ui/diagram/diagram.css',
)
