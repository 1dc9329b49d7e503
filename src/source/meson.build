core_sources += files(
  'container.c', 'disk.c', 'disk-write.c', 'files.c', 'output.c', 'plain.c', 'rtf-read.c',
  'rtf-write.c', 'source.c',
)
