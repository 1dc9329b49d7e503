foreach name : example_names
  foreach suffix : ['.gps', '.workbench']
    examples += fs.copyfile(name + suffix, install: true, install_dir: data_dir / 'examples/en')
  endforeach
endforeach
