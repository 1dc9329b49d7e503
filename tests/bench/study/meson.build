benchmark('study', executable('bench-study', 'study.c', dependencies: core_dep), timeout: 300)
