hosted_sources += files('probe.c')
