app_sources += files('export-window.c', 'export.c', 'job.c')
app_resources += files('../../../ui/export/export-window.ui')
