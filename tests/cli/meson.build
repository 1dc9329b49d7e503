python = find_program('python3')

# The test `all-listed` fails if a test_*.py is missing here.
foreach name : [
  'chart',
  'check',
  'diagram',
  'examples',
  'export',
  'files',
  'models',
  'outputs',
  'results',
  'run',
  'study',
  'untrusted',
  'verify',
]
  test(
    'cli-' + name, python,
    args: ['-B', files('test_' + name + '.py')],
    env: test_variables + {'GPSS': gpss.full_path(), 'GPSS_SANITIZE': get_option('b_sanitize')},
    depends: [gpss, catalogue],
    suite: 'cli',
    timeout: 300,
  )
endforeach
