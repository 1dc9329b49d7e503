core_sources += files('recipe.c', 'seed-line.c', 'watch-value.c')

subdir('probe')
