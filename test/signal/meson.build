suites += {'signal': files('test_signal.c'), 'probe': files('test_probe.c')}
programs += {'time-signal': files('../bench/time_signal.c')}
