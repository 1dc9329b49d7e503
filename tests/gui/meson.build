headless = find_program('headless')
# The system's own Python is the one that has GLib's bindings.
system_python = find_program('/usr/bin/python3', 'python3')

subdir('inspector')

# The test `all-listed` fails if a test_*.py is missing here.
foreach name : [
  'charts',
  'data',
  'debug',
  'diagram',
  'documents',
  'drawing',
  'editor',
  'export',
  'outline',
  'faults',
  'included',
  'manual',
  'models',
  'monkey',
  'project',
  'report',
  'room',
  'screen_reader',
  'shifts',
  'study',
  'wayland',
  'watch',
  'window',
]
  test(
    'window-' + name,
    find_program('env'),
    # The harness makes the program's warnings fatal; those of Python's bindings are harmless.
    args: ['G_DEBUG=', 'WORKBENCH=' + workbench.full_path(), 'WORKBENCH_RETRY=1',
           headless.full_path(), system_python.full_path(), files('test_' + name + '.py')],
    # The optimised build runs only the basics; the sanitized one runs all.
    suite: name in ['report', 'wayland', 'screen_reader'] ? 'gui-basics' : 'gui',
    env: test_env,
    depends: [workbench, inspector, locales, examples],
    timeout: 900,
  )
endforeach

foreach name : ['edits', 'frames', 'lifetimes', 'study-tabs']
  test(
    'window-' + name,
    headless,
    args: executable('test-' + name, 'test-' + name + '.c', dependencies: tabs_dep),
    suite: 'gui',
    env: test_variables + {
      'GTK_A11Y': 'none',
      # These watch objects through weak pointers; the harness knows how to excuse GTK's leaks.
      'ASAN_OPTIONS': 'detect_leaks=0',
    },
    timeout: 300,
  )
endforeach

run_target(
  'update-screenshots',
  command: [headless, system_python, files('screenshots.py')],
  env: {'WORKBENCH': workbench.full_path()},
  depends: [workbench, inspector, locales, examples],
)
