hosted_sources += files('names.c')
hosted_sources += embed.process('templates/reserved_words.txt')

hosted_sources += files('rom_fields.c', 'rom_header.c', 'rom_module.c')
hosted_sources += embed.process(
  'templates/rom.h.in',
  'templates/rom.v.in',
  'templates/rom.vhd.in',
  'templates/rom_storage.v.in',
  'templates/rom_storage.vhd.in',
  'templates/sprite.v.in',
  'templates/sprite.vhd.in',
)
