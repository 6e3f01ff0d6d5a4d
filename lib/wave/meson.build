# Bytes, then formats, then the choice of signals.
hosted_sources += files('fst.c', 'stream.c', 'unpack.c', 'zip.c')
hosted_sources += files('block.c', 'body.c', 'decimal.c', 'format.c', 'pause.c', 'pump.c', 'source.c')
hosted_sources += files('vcd_header.c', 'vcd_skim.c', 'vcd_words.c', 'vcd_writer.c')
hosted_sources += files('csv.c', 'csv_head.c', 'csv_time.c', 'log.c', 'sigrok.c', 'table.c')
hosted_sources += files('clues.c', 'meaning.c', 'pinout.c', 'readings.c', 'request.c')
hosted_sources += files('conduct.c', 'rhythm.c', 'survey.c', 'tape.c', 'time_base.c', 'wiring.c')
hosted_sources += files('finder.c', 'nameless_color.c', 'nameless_syncs.c', 'outside.c')
hosted_sources += files('trial.c', 'wave.c')

hosted_dependencies += dependency('zlib')
foreach name, macro : {'liblzma': 'VGK_HAVE_XZ', 'libzstd': 'VGK_HAVE_ZSTD'}
  unpacker = dependency(name, required: get_option('archives'))
  if unpacker.found()
    hosted_dependencies += unpacker
    hosted_arguments += '-D' + macro
  endif
endforeach
