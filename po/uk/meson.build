subdir('LC_MESSAGES')
