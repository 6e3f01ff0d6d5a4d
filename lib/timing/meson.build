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
hosted_sources += files('board_text.c', 'clock_plan.c', 'diagram.c', 'fields.c', 'mode_text.c')
hosted_sources += embed.process('templates/diagram.svg.in')

hosted_sources += files('../hdl/clock.c', '../hdl/mode_constants.c', '../hdl/sync.c')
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
  'mode.h',
  'mode.vh',
  'mode.vhd',
  'sync.v',
  'sync.vhd',
]
  hosted_sources += embed.process('../hdl/templates' / template + '.in')
endforeach
