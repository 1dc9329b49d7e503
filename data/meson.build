if not get_option('window')
  subdir_done()
endif

schema = files(app_id + '.gschema.xml')
compiled_schema = gnome.compile_schemas(build_by_default: true, depend_files: schema)
install_data(schema, install_dir: get_option('datadir') / 'glib-2.0' / 'schemas')

icon_dir = get_option('datadir') / 'icons' / 'hicolor'
app_icon = files('icons' / 'scalable' / 'apps' / app_id + '.svg')
install_data(app_icon, install_dir: icon_dir / 'scalable' / 'apps')
install_data(
  'icons' / 'symbolic' / 'apps' / app_id + '-symbolic.svg',
  install_dir: icon_dir / 'symbolic' / 'apps',
)

subdir('editor')
if platform == 'windows'
  subdir_done()
endif
subdir('desktop')

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
