hosted_sources += files('pins.c', 'playback.c', 'sprite_file.c', 'wav.c')
