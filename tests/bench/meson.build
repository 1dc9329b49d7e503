subdir('diagram')
subdir('lang')
