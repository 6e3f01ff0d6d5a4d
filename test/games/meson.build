suites += {
  'mole': files('mole.c'),
  'ship': files('ship.c'),
  'osmosis': files('osmosis.c'),
  'snake': files('snake.c'),
  'systems': files('systems.c'),
}
fuzzers += {'script': files('../fuzz/script.c')}
programs += {'record-frames': files('record_frames.c'), 'time-play': files('../bench/time_play.c')}
