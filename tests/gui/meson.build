headless = find_program('headless')
# The system's own Python is the one that has pyatspi.
system_python = find_program('/usr/bin/python3', 'python3')

window_tests = run_command(
  'sh', '-c', 'cd "$0" && ls test_*.py', meson.current_source_dir(), check: true,
).stdout().split()

foreach name : window_tests
  test(
    'window-' + fs.stem(name).substring(5),
    find_program('env'),
    # The harness makes the program's warnings fatal; those of pyatspi are harmless.
    args: ['G_DEBUG=', 'WORKBENCH=' + workbench.full_path(), headless.full_path(),
           system_python.full_path(), files(name)],
    suite: 'gui',
    env: test_env,
    depends: workbench,
    timeout: 900,
  )
endforeach

foreach name : ['edits', 'lifetimes', 'study-tabs']
  test(
    'window-' + name,
    headless,
    args: executable('test-' + name, 'test-' + name + '.c', dependencies: tabs_dep),
    suite: 'gui',
    env: test_variables + {'GTK_A11Y': 'none'},
    timeout: 300,
  )
endforeach

run_target(
  'update-screenshots',
  command: [headless, system_python, files('screenshots.py')],
  env: {'WORKBENCH': workbench.full_path()},
  depends: [workbench, locales, examples],
)
