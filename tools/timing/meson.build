commands += ['mode', 'clock', 'sync']
tool_sources += files('clock.c', 'clock_report.c', 'mode.c', 'mode_report.c', 'sync.c', 'timing_args.c')
