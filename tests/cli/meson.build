python = find_program('python3')

# The test `all-listed` fails if a test_*.py is missing here.
foreach name : [
  'chart',
  'check',
  'diagram',
  'examples',
  'export',
  'optimise',
  'outline',
  'files',
  'fit',
  'models',
  'outputs',
  'refresh',
  'results',
  'run',
  'study',
  'term_paper',
  'untrusted',
  'verify',
]
  test(
    # The system's own Python is the one that has LibreOffice's bindings.
    'cli-' + name, name == 'term_paper' ? find_program('/usr/bin/python3', 'python3') : python,
    args: ['-B', files('test_' + name + '.py')],
    env: test_variables + {'GPSS': gpss.full_path(), 'GPSS_SANITIZE': get_option('b_sanitize')},
    depends: [gpss, catalogue],
    suite: name in ['examples', 'term_paper'] ? ['cli', 'long'] : 'cli',
    timeout: 300,
  )
endforeach
