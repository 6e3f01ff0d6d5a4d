suites += {'signal': files('test_signal.c')}
programs += {'time-signal': files('../bench/time_signal.c')}
