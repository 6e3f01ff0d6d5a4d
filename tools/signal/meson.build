commands += 'signal'
tool_sources += files('signal.c')
