unit_tests += files(
  'test-demand-index.c', 'test-distributions.c', 'test-fast-path.c', 'test-future.c',
  'test-lottery.c', 'test-random.c', 'test-rank-index.c', 'test-related-streams.c',
  'test-theory.c',
)

test(
  'test-properties',
  executable('test-properties', 'test-properties.c', 'generated.c', dependencies: test_dep),
  suite: 'unit',
  env: test_env,
  timeout: 300,
)
