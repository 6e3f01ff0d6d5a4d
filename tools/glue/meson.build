# The monitor as a module that Icarus Verilog loads.
iverilog_vpi = find_program('iverilog-vpi', required: get_option('vpi'))
if not iverilog_vpi.found()
  subdir_done()
endif

vpi_arguments = []
foreach flag : run_command(iverilog_vpi, '--cflags', check: true).stdout().split()
  if flag.startswith('-I')
    vpi_arguments += ['-isystem', flag.substring(2)]
  endif
endforeach

shared_module(
  'vgakit',
  files('vpi_scope.c', 'vpi_task.c', 'vpi_watch.c'),
  name_prefix: '',
  name_suffix: 'vpi',
  c_args: vpi_arguments,
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  link_with: tool_objects,
  dependencies: tool_dependencies,
  include_directories: '..',
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: get_option('libdir') / 'vgakit',
)
