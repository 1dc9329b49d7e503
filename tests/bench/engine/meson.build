own_models = '-DMODELS="@0@"'.format(meson.current_source_dir())
bench_models = executable('bench-models', 'bench-models.c', c_args: own_models, dependencies: core_dep)

benchmark('workloads', bench_models, args: meson.current_source_dir() / 'speed', timeout: 600)
benchmark(
  'real-models',
  bench_models,
  args: meson.project_source_root() / '../shared/conformance',
  timeout: 1200,
)
benchmark(
  'growth',
  executable('bench-engine', 'bench-engine.c', 'scatter.c', c_args: own_models, dependencies: core_dep),
  timeout: 600,
)
benchmark(
  'charts-and-exports',
  find_program('python3'),
  args: [files('charts-and-exports.py'), gpss],
  timeout: 600,
)
