commands += ['rom', 'preview']
tool_sources += files('art_args.c', 'preview.c', 'rom.c', 'rom_outputs.c', 'rom_summary.c')
