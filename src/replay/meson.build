core_sources += files('entities.c', 'recipe.c', 'seed-line.c', 'watch-value.c')

subdir('probe')
