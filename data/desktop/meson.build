foreach template, target : {
  'desktop': ['--desktop', 'applications'],
  'metainfo.xml': ['--xml', 'metainfo'],
  'mime.xml': ['--xml', 'mime' / 'packages'],
}
  custom_target(
    input: ['@0@.@1@.in'.format(app_id, template), ukrainian],
    output: '@0@.@1@'.format(app_id, template),
    command: [
      find_program('msgfmt'), target[0], '--locale=uk', '--template=@INPUT0@', '@INPUT1@',
      '-o', '@OUTPUT@',
    ],
    install: true,
    install_dir: get_option('datadir') / target[1],
  )
endforeach
