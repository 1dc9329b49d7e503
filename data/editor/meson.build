# GtkSourceView 5.6 reads a language from a resource, but a style scheme only from a file.
schemes = []
foreach scheme : ['gpss-light.xml', 'gpss-dark.xml']
  schemes += fs.copyfile(scheme, install: true, install_dir: data_dir / 'data' / 'editor')
endforeach
