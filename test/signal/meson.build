suites += {'signal': files('signal.c'), 'probe': files('probe.c')}
programs += {'time-signal': files('../bench/time_signal.c')}
