commands += 'sim'
tool_sources += files('keys.c', 'live.c', 'sim.c')
