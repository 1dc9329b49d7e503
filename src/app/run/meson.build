app_sources += files('run-controls.c', 'run.c', 'status-bar.c')
