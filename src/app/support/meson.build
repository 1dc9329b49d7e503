app_sources += files('encodings.c', 'job-queue.c', 'platform-' + platform + '.c', 'preferences.c', 'toolkit-fixes.c')
