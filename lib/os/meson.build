hosted_sources += files('cleanup.c', 'file.c', 'output.c', 'process.c', 'system.c', 'target.c')
hosted_dependencies += dependency('threads')
hosted_sources += files('input.c', 'thread.c')
hosted_sources += files('new_folder.c')
