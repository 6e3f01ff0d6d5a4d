timing_tables = custom_target(
  'timing-tables',
  output: ['mode_rows.h', 'mode_notes.h', 'nickname_rows.h'],
  command: [python, files('../../timings/tables.py'), '@OUTPUT@'],
  depend_files: files('../../timings/modes.txt', '../../timings/nicknames.txt'),
)

core_sources += [timing_tables, files('beam.c', 'mode.c', 'mode_find.c', 'scan.c')]
hosted_sources += [timing_tables, files('mode_text.c')]
