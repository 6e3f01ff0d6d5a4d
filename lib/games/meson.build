core_sources += files(
  'mole.c',
  'osmosis.c',
  'player.c',
  'ship.c',
  'snake.c',
  'snake_board.c',
  'system.c',
)
