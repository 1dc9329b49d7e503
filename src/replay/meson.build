core_sources += files('recipe.c', 'watch-value.c')

subdir('probe')
