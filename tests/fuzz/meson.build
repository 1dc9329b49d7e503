fuzz_targets = files(
  'fuzz-document.c',
  'fuzz-editing.c',
  'fuzz-gestures.c',
  'fuzz-model.c',
  'fuzz-project.c',
  'fuzz-report.c',
  'fuzz-source.c',
  'fuzz-spreadsheet.c',
  'fuzz-tangle.c',
  'fuzz-values.c',
  'mock-files.c',
  'targets.c',
  '../support/gestures.c',
)

test(
  'fuzz-findings',
  executable('test-findings', 'test-findings.c', fuzz_targets, dependencies: test_dep),
  suite: 'fuzz',
  env: test_env,
  timeout: 300,
)

# Only `run` builds this one, with clang.
executable(
  'fuzzer', 'libfuzzer.c', fuzz_targets,
  include_directories: include_directories('..'),
  dependencies: figure_dep,
  link_args: '-fsanitize=fuzzer',
  build_by_default: false,
)
