app_sources += files(
  'analyses.c',
  'card.c',
  'chart.c',
  'digest.c',
  'form.c',
  'goal-card.c',
  'inputs-card.c',
  'measures-card.c',
  'number-dialog.c',
  'results-page.c',
  'runs-card.c',
  'showing.c',
  'studies.c',
  'study-commands.c',
  'study-panel.c',
  'suggestions.c',
  'theory-card.c',
)
app_resources += files(
  '../../../../ui/study/results-page.ui',
  '../../../../ui/study/study-panel.ui',
  '../../../../ui/study/study.css',
)
