subdir('uk')
