app_sources += files('job-queue.c', 'platform-' + platform + '.c', 'preferences.c', 'toolkit-fixes.c')
