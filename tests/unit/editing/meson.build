unit_tests += files(
  'test-complete.c',
  'test-constants.c',
  'test-definitions.c',
  'test-describe.c',
  'test-edit.c',
  'test-highlighting.c',
  'test-listing.c',
  'test-reference.c',
  'test-uses.c',
)

if platform == 'windows'
  subdir_done()
endif
make_reference = executable('make-reference', '../../../build-aux/make-reference.c', dependencies: core_dep)
reference_updates = []
foreach language, page : {'en': 'reference.md', 'uk': 'reference.uk.md'}
  arguments = [make_reference, language, meson.project_source_root() / 'docs' / page]
  reference_updates += custom_target(
    output: page + '.stamp',
    command: ['sh', '-c', '"$0" "$1" > "$2"', arguments],
    depends: catalogue,
    build_always_stale: true,
    build_by_default: false,
  )
  test(
    page + '-is-current', find_program('sh'),
    args: ['-c', '"$0" "$1" | diff "$2" -', arguments],
    suite: 'unit',
    env: test_env,
    depends: catalogue,
  )
endforeach
alias_target('update-reference', reference_updates)
