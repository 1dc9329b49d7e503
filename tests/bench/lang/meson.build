benchmark('translate', executable('bench-translate', 'translate.c', dependencies: core_dep))
