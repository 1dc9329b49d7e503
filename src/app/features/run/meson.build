app_sources += files('questions.c', 'run-controls.c', 'status-bar.c')
