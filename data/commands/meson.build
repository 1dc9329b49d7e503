document_commands = [find_program('../../build-aux/document-commands'), gpss]

foreach shell, place : {
  'bash': ['bash-completion' / 'completions', 'gpss'],
  'fish': ['fish' / 'vendor_completions.d', 'gpss.fish'],
  'zsh': ['zsh' / 'site-functions', '_gpss'],
}
  custom_target(
    input: 'gpss.@0@.in'.format(shell),
    output: place[1],
    command: [document_commands, 'en', '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: get_option('datadir') / place[0],
  )
endforeach

manual_pages = get_option('window') ? ['gpss.1', 'gpss-workbench.1'] : ['gpss.1']
foreach page : manual_pages
  custom_target(
    input: page + '.in',
    output: page,
    command: [document_commands, 'en', '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
subdir('uk')
