app_sources += files('export-window.c', 'export.c', 'job.c')
