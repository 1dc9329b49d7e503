python = find_program('python3')
cli_tests = run_command(
  'sh', '-c', 'cd "$0" && ls test_*.py', meson.current_source_dir(), check: false,
).stdout().split()

foreach script : cli_tests
  test(
    'cli-' + fs.stem(script), python,
    args: ['-B', files(script)],
    env: test_variables + {'GPSS': gpss.full_path(), 'GPSS_SANITIZE': get_option('b_sanitize')},
    depends: [gpss, catalogue],
    suite: 'cli',
    timeout: 300,
  )
endforeach
