timing_tables = custom_target(
  'timing-tables',
  output: [
    'block_ram_rows.h',
    'board_rows.h',
    'mode_notes.h',
    'mode_rows.h',
    'nickname_rows.h',
    'pll_rows.h',
    'port_rows.h',
  ],
  command: [python, files('../../timings/tables.py'), '@OUTPUT@'],
  depend_files: files(
    '../../timings/block_rams.txt',
    '../../timings/boards.txt',
    '../../timings/modes.txt',
    '../../timings/nicknames.txt',
    '../../timings/pins.txt',
    '../../timings/plls.txt',
  ),
)

core_sources += timing_tables
core_sources += files(
  'beam.c',
  'board.c',
  'counters.c',
  'figure.c',
  'formula.c',
  'mode.c',
  'mode_build.c',
  'mode_find.c',
  'modeline.c',
  'pll.c',
  'pll_search.c',
  'scan.c',
)

hosted_sources += timing_tables
hosted_sources += files('figure.c', 'scan.c') # the shared core does not export these
hosted_sources += files('board_text.c', 'clock_plan.c', 'mode_text.c')
