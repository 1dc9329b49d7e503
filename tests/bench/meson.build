subdir('diagram')
subdir('lang')
subdir('chart')
