# `make` runs the cocotb test, prints the verdict and writes out.png. A wrong signal fails it.
SIM = icarus
VERILOG_SOURCES = $(CURDIR)/tb.v $(CURDIR)/tt_um_bars.v
COCOTB_TOPLEVEL = tb
COCOTB_TEST_MODULES = run_frame

# The line that loads the monitor.
SIM_ARGS += -m $(shell pkg-config --variable=vpi vgakit)

include $(shell cocotb-config --makefiles)/Makefile.sim
