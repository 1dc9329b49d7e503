app_sources += files('player.c', 'stage.c', 'watch-panel.c')
