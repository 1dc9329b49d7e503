core_sources += files()

subdir('fit')
core_sources += files('pending.c')
