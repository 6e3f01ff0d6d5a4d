suites += {'round-trip': files('round_trip.c')}
fuzzers += {'memory': files('../fuzz/memory.c'), 'palette': files('../fuzz/palette.c')}
programs += {'rotate-sprite': files('rotate_sprite.c'), 'time-art': files('../bench/time_art.c')}
