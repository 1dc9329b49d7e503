core_sources += files()

subdir('probe')
