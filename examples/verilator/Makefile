# `make` prints the verdict and writes out.png.
run: obj_dir/Vrocket
	obj_dir/Vrocket

# A Verilator from conda would use its own compiler, which does not see the system's libraries.
obj_dir/Vrocket: testbench.cpp ../rocket.v rocket_rom.v
	verilator --cc --exe --build --timescale 1ns/1ps --top-module rocket $^ \
	    -MAKEFLAGS "CXX=$(CXX) LINK=$(CXX)" \
	    -CFLAGS "-std=c++23 -DNDEBUG $$(pkg-config --cflags vgakit)" -LDFLAGS "$$(pkg-config --libs vgakit)"

rocket_rom.v: ../rocket.png
	vgakit rom $< --sprite -o $@

.PHONY: run
