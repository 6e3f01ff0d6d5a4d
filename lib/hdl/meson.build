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

hosted_sources += files('clock.c', 'diagram.c', 'fields.c', 'mode_constants.c', 'sync.c')
foreach template : [
  'clock.v',
  'clock_altera_pll.v',
  'clock_altpll.v',
  'clock_divider.v',
  'clock_ecp5.v',
  'clock_gowin.v',
  'clock_ice40.v',
  'clock_rp2040.h',
  'clock_xilinx.v',
  'diagram.svg',
  'mode.h',
  'mode.vh',
  'mode.vhd',
  'sync.v',
  'sync.vhd',
]
  hosted_sources += embed.process('templates' / template + '.in')
endforeach
