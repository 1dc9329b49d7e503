app_sources += files(
  'appearance.c',
  'code-sample.c',
  'completion.c',
  'curve-view.c',
  'editor.c',
  'encoding-button.c', 'gutter.c',
  'hint-bar.c',
  'hover.c',
  'picker.c',
  'run-gutter.c',
  'search-bar.c',
  'view.c',
)
