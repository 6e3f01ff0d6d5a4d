hosted_sources += files('probe.c', '../os/background.c')
