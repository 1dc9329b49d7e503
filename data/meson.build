if not get_option('window')
  subdir_done()
endif

schema = files(app_id + '.gschema.xml')
compiled_schema = gnome.compile_schemas(build_by_default: true, depend_files: schema)
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

app_icon = files('icons' / 'scalable' / 'apps' / app_id + '.svg')
install_data(app_icon, install_dir: get_option('datadir') / 'icons' / 'hicolor' / 'scalable' / 'apps')

gnome.post_install(glib_compile_schemas: true)
subdir('editor')
