core_sources += files('anova.c', 'anova-journal.c', 'columns.c', 'effects.c', 'surface.c')
