examples += custom_target(
  'examples-en', input: example_files, output: example_files,
  command: ['cp', '@INPUT@', '@OUTDIR@'], install: true, install_dir: data_dir / 'examples/en',
)
