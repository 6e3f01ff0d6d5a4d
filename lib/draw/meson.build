core_sources += files(
  'flame.c',
  'led_matrix.c',
  'lfsr.c',
  'mole_grid.c',
  'molecules.c',
  'panel.c',
  'seven_segment.c',
  'sprite.c',
  'starfield.c',
)
