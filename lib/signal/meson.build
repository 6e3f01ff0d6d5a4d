hosted_sources += files('artwork.c', 'desc.c', 'generate.c')
