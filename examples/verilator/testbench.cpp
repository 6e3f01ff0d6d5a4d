// A plain Verilator testbench. The five lines that are marked add the monitor.
#include "Vrocket.h"
#include <vgakit/probe.h> // 1

int main() {
    Vrocket top;
    vgk_probe_desc vga = {.clock_hz = 25175000, .color_bits = {4, 4, 4}, .output = "out.png"}; // 2
    vgk_probe probe = vgk_probe_open(&vga);                                                    // 3
    for (int clock = 0; clock < 3 * 800 * 525; clock++) {
        top.rst = clock < 4;
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
        vgk_probe_clock(&probe, top.hsync, top.vsync, top.red, top.green, top.blue); // 4
    }
    top.final();
    return vgk_probe_close(&probe, stdout); // 5
}
