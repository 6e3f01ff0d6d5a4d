# Each subcommand's folder adds to these.
tool_sources = files('cli.c', 'help.c', 'json.c', 'messages.c', 'values.c')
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
commands_header = configure_file(
  output: 'commands.h',
  configuration: {'COMMANDS': ' '.join(command_list)},
)

# The simulator glue takes its options and its report from these too.
tool_objects = static_library(
  'tool-objects',
  tool_sources,
  c_args: tool_arguments,
  dependencies: tool_dependencies,
)
vgakit = executable(
  'vgakit',
  ['main.c', commands_header],
  c_args: tool_arguments,
  link_with: tool_objects,
  dependencies: tool_dependencies,
  install: true,
)
meson.override_find_program('vgakit', vgakit)

subdir('glue')
subdir('manual')
