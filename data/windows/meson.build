icon_pictures = []
foreach size : ['16', '24', '32', '48', '64', '256']
  icon_pictures += custom_target(
    input: '../icons/scalable/apps' / app_id + '.svg',
    output: size + '.png',
    command: ['rsvg-convert', '-w', size, '-h', size, '-o', '@OUTPUT@', '@INPUT@'],
  )
endforeach
icon = custom_target(
  input: icon_pictures,
  output: 'workbench.ico',
  command: ['icotool', '--create', '-o', '@OUTPUT@', '@INPUT@'],
)

# The icon, version details and manifest of each program.
foreach program, description : {'gpss': 'GPSS Workbench command', 'gpss-workbench': 'GPSS Workbench'}
  script = configure_file(
    input: 'program.rc.in',
    output: program + '.rc',
    configuration: {
      'PROGRAM': program,
      'DESCRIPTION': description,
      'VERSION': meson.project_version(),
      'VERSION_NUMBERS': meson.project_version().replace('.', ','),
    },
  )
  program_resources += {
    program: import('windows').compile_resources(
      script,
      depends: icon,
      depend_files: 'program.manifest',
      include_directories: include_directories('.'),
    ),
  }
endforeach
