hosted_sources += files(
  'background.c',
  'cleanup.c',
  'file.c',
  'folder.c',
  'input.c',
  'large.c',
  'library.c',
  'new_folder.c',
  'output.c',
  'pipe.c',
  'process.c',
  'system.c',
  'target.c',
  'thread.c',
)
hosted_dependencies += [dependency('threads'), cc.find_library('dl', required: false)]
