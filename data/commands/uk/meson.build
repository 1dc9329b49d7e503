foreach page : manual_pages
  custom_target(
    input: page + '.in',
    output: page,
    command: [document_commands, 'uk', '@INPUT@', '@OUTPUT@'],
    depends: [catalogue, locales],
    install: true,
    install_dir: get_option('mandir') / 'uk' / 'man1',
  )
endforeach
