core_sources += files()

subdir('fit')
