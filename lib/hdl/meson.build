hosted_sources += files(
  'clock.c',
  'diagram.c',
  'fields.c',
  'mode_constants.c',
  'names.c',
  'rom_fields.c',
  'rom_header.c',
  'rom_module.c',
  'sync.c',
  'timing_fields.c',
)
