# `make` prints the verdict and writes out.png.
run: monitor.vvp
	vvp -n -m "$$(pkg-config --variable=vpi vgakit)" $<

monitor.vvp: monitor_tb.v ../rocket.v rocket_rom.v
	iverilog -o $@ $^

rocket_rom.v: ../rocket.png
	vgakit rom $< --sprite -o $@

.PHONY: run
