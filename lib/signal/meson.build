hosted_sources += files('../wave/vcd_writer.c')
