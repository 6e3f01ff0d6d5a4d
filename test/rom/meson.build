fuzzers += {'memory': files('../fuzz/memory.c'), 'palette': files('../fuzz/palette.c')}
programs += {'time-art': files('../bench/time_art.c')}
