hosted_sources += files('clues.c', 'meaning.c', 'pinout.c', 'readings.c', 'request.c')
