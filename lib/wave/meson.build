hosted_sources += files(
  # Bytes.
  'fst.c', 'stream.c', 'unpack.c', 'zip.c',
  # What the formats share, and the formats.
  'block.c', 'body.c', 'format.c', 'pause.c', 'pump.c', 'source.c', 'units.c',
  'vcd_header.c', 'vcd_skim.c', 'vcd_words.c', 'vcd_writer.c',
  'csv.c', 'csv_head.c', 'csv_time.c', 'log.c', 'row.c', 'sigrok.c', 'table.c',
  # The pins by their names.
  'bits.c', 'clues.c', 'meaning.c', 'pin_names.c', 'pinout.c', 'readings.c', 'request.c', 'tap.c',
  # What signals do.
  'conduct.c', 'rhythm.c', 'survey.c', 'tape.c', 'time_base.c', 'wiring.c',
  # The choice by both.
  'finder.c', 'nameless_color.c', 'nameless_syncs.c', 'outside.c', 'trial.c', 'wave.c',
)

hosted_dependencies += dependency('zlib')
foreach name, macro : {'liblzma': 'VGK_HAVE_XZ', 'libzstd': 'VGK_HAVE_ZSTD'}
  unpacker = dependency(name, required: get_option('archives'))
  if unpacker.found()
    hosted_dependencies += unpacker
    hosted_arguments += '-D' + macro
  endif
endforeach
