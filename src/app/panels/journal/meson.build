app_sources += files('journal-panel.c')
app_resources += files('../../../../ui/debug/journal-panel.ui')
