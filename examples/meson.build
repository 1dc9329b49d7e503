foreach language : ['en', 'uk']
  install_subdir(language, install_dir: data_dir / 'examples')
endforeach
