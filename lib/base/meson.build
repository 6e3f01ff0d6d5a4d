hosted_sources += files(
  'array.c',
  'decimal.c',
  'error.c',
  'path.c',
  'script.c',
  'suggest.c',
  'template.c',
  'text.c',
  'units.c',
)
hosted_dependencies += cc.find_library('m', required: false)
