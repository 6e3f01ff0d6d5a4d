hosted_sources += files(
  'arena.c', 'arrays.c', 'bench.c', 'block_clock.c', 'block_memory.c', 'block_settings.c',
  'blocks.c', 'build.c', 'cache.c', 'clocks.c', 'constant.c', 'controls.c', 'copies.c',
  'data_files.c', 'hierarchy.c', 'inputs.c', 'lexer.c', 'log.c', 'model.c', 'netlist_arrays.c',
  'netlist_case.c', 'netlist_constants.c', 'netlist_gates.c', 'netlist_memory.c', 'netlist_read.c',
  'netlist_values.c', 'netlist_write.c', 'port_names.c', 'preprocess.c', 'primitives.c', 'run.c',
  'scan_verilog.c', 'scan_vhdl.c', 'sim.c', 'source_text.c', 'sources.c', 'stand_ins.c', 'top.c',
  'trials.c', 'uses.c', 'verilog_repairs.c', 'verilog_text.c', 'vhdl.c', 'vhdl_aggregates.c',
  'vhdl_arithmetic.c', 'vhdl_choices.c', 'vhdl_constants.c', 'vhdl_edges.c', 'vhdl_edits.c',
  'vhdl_generics.c', 'vhdl_parts.c', 'vhdl_ports.c', 'vhdl_repairs.c', 'vhdl_vectors.c', 'video.c',
  'workspace.c',
)
