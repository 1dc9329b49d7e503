unit_tests += files(
  'test-data-streams.c', 'test-demand-index.c', 'test-distributions.c', 'test-future.c',
  'test-invariants.c', 'test-lottery.c', 'test-random.c', 'test-rank-index.c',
  'test-related-streams.c', 'test-theory.c',
)

foreach name, helpers : {
  'test-cohorts': ['compare.c'],
  'test-fast-path': ['compare.c'],
  'test-properties': ['compare.c', 'generated.c'],
}
  test(
    name,
    executable(name, name + '.c', helpers, dependencies: test_dep),
    suite: 'unit',
    env: test_env,
    timeout: 300,
  )
endforeach
