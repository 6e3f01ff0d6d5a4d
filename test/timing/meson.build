suites += {'beam': files('beam.c'), 'modes': files('modes.c')}
fuzzers += {'modeline': files('../fuzz/modeline.c')}
programs += {'beam-trace': files('beam_trace.c'), 'time-timing': files('../bench/time_timing.c')}
