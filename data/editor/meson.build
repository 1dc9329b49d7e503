# GtkSourceView 5.6 reads a language from a resource, but a style scheme only from a file.
foreach scheme : ['gpss-light.xml', 'gpss-dark.xml']
  configure_file(
    input: scheme,
    output: scheme,
    copy: true,
    install_dir: data_dir / 'data' / 'editor',
  )
endforeach
