commands += ['mode', 'clock', 'sync', 'new']
tool_sources += files('clock.c', 'clock_report.c', 'mode.c', 'mode_report.c', 'new.c', 'sync.c')
tool_sources += files('timing_args.c')
