app_sources += files('problems-panel.c')
app_resources += files('../../../../ui/editor/problems-panel.ui')
