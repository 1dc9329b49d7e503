unit_tests += files(
  'test-diagram-layout.c',
  'test-diagram-navigation.c',
  'test-diagram-overlay.c',
  'test-diagram-scheme.c',
)

random_model_source = files('random-model.c')
test(
  'test-diagram-geometry',
  executable(
    'test-diagram-geometry', 'test-diagram-geometry.c', 'geometry.c', random_model_source,
    dependencies: test_dep,
  ),
  suite: 'unit', env: test_env, timeout: 600,
)
