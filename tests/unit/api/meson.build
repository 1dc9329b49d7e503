# Against the shared library, as a user's program would be.
test(
  'test-api',
  executable('test-api', 'test-api.c', link_with: libgpss, dependencies: test_dep),
  suite: 'unit',
  env: test_env,
)
