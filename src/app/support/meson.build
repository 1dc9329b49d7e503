app_sources += files('job-queue.c', 'menu-focus.c', 'platform-' + platform + '.c', 'preferences.c', 'scrollers.c', 'tab-drag.c')
