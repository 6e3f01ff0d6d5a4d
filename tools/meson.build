# Each subcommand's folder adds to these.
tool_sources = files('cli.c', 'help.c', 'main.c', 'messages.c', 'values.c')
tool_dependencies = [builtin_dep, dependency('jansson')]
tool_arguments = ['-DVGAKIT_VERSION="@0@"'.format(meson.project_version())]
commands = []

foreach folder : ['art', 'timing', 'signal', 'check', 'sim', 'play']
  subdir(folder)
endforeach

command_list = []
foreach command : commands
  command_list += 'COMMAND(@0@)'.format(command)
endforeach
tool_sources += configure_file(
  output: 'commands.h',
  configuration: {'COMMANDS': ' '.join(command_list)},
)

vgakit = executable(
  'vgakit',
  tool_sources,
  c_args: tool_arguments,
  dependencies: tool_dependencies,
  install: true,
)
meson.override_find_program('vgakit', vgakit)

subdir('glue')
subdir('manual')
