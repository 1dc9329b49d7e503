unit_tests += files('test-draws.c', 'test-gestures.c', 'test-shifts.c')

test(
  'test-random-gestures',
  executable(
    'test-random-gestures',
    'test-random-gestures.c', '../engine/generated.c', '../../support/gestures.c',
    dependencies: test_dep,
  ),
  suite: 'unit',
  env: test_env,
  timeout: 300,
)
