core_sources += files('anova.c', 'anova-journal.c', 'effects.c', 'surface.c')
