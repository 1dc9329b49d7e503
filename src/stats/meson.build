core_sources += files()

subdir('fit')
subdir('analysis')
