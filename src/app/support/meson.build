app_sources += files('job-queue.c', 'menu-focus.c', 'preferences.c', 'scrollers.c', 'tab-drag.c')
