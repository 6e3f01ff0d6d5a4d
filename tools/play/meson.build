commands += 'play'
tool_sources += files('keys.c', 'live.c', 'play.c', 'state.c')

sdl = dependency('sdl2', required: get_option('window'), include_type: 'system')
if sdl.found()
  tool_sources += files('window.c')
  tool_dependencies += sdl.partial_dependency(compile_args: true, includes: true)
else
  tool_sources += files('window_absent.c')
endif
