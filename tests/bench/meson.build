subdir('diagram')
subdir('lang')
subdir('chart')
subdir('engine')
