benchmark('fit', executable('bench-fit', 'fit.c', dependencies: figure_dep), timeout: 120)
