benchmark(
  'engine',
  executable(
    'bench-engine', 'bench-engine.c', 'scatter.c',
    c_args: '-DMODELS="@0@"'.format(meson.current_source_dir()),
    dependencies: core_dep,
  ),
  timeout: 600,
)
