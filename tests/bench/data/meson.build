benchmark('fit', executable('bench-fit', 'fit.c', dependencies: figure_dep), timeout: 120)
benchmark('read', python, args: ['-B', files('read.py'), gpss], timeout: 300)
