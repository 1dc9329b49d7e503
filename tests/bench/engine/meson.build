bench_models = '-DMODELS="@0@"'.format(meson.current_source_dir())

benchmark(
  'engine',
  executable('bench-engine', 'bench-engine.c', 'scatter.c', c_args: bench_models, dependencies: core_dep),
  timeout: 600,
)
benchmark(
  'real-models',
  executable('bench-models', 'bench-models.c', c_args: bench_models, dependencies: core_dep),
  args: meson.project_source_root() / '../shared/conformance',
  timeout: 1200,
)
benchmark('charts-and-exports', find_program('python3'), args: [files('charts-and-exports.py'), gpss], timeout: 600)
