app_sources += files(
  'canvas.c',
  'diagram-commands.c',
  'diagram-panel.c',
  'line-map.c',
  'viewport.c',
)
app_resources += files(
  '../../../../ui/diagram/diagram-panel.ui',
  '../../../../ui/diagram/diagram.css',
)
