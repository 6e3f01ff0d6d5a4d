// Vtop CLOCKS_PER_PIXEL FRAMES prints the best seconds of a bare run, of one that only adds up the
// pins, and of one with the probe.
#include "Vtop.h"
#include <algorithm>
#include <cstdlib>
#include <vgakit/os.h>
#include <vgakit/probe.h>

template <typename Watcher> static void simulate(Vtop &top, long clocks, Watcher watch) {
    for (long clock = 0; clock < clocks; clock++) {
        top.rst = clock < 16;
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
        watch();
    }
}

static void simulate_with_sum(Vtop &top, long clocks) {
    unsigned sum = 0;
    simulate(top, clocks, [&] { sum += top.hsync + top.vsync + top.red + top.green + top.blue; });
    if (sum == 0)
        exit(EXIT_FAILURE);
}

static void simulate_with_probe(Vtop &top, long clocks, uint64_t clock_hz) {
    vgk_probe_desc vga = {.clock_hz = clock_hz, .color_bits = {4, 4, 4}, .output = "frame.png"};
    vgk_probe probe = vgk_probe_open(&vga);
    simulate(top, clocks,
             [&] { vgk_probe_clock(&probe, top.hsync, top.vsync, top.red, top.green, top.blue); });
    if (vgk_probe_close(&probe, stderr) != 0)
        exit(EXIT_FAILURE);
}

template <typename Run> static void keep_best(double &best_s, Run run) {
    double start_s = vgk_os_seconds();
    run();
    best_s = std::min(best_s, vgk_os_seconds() - start_s);
}

int main(int argc, char **argv) {
    if (argc != 3)
        return EXIT_FAILURE;
    long clocks_per_pixel = atol(argv[1]), clocks = 800 * 525 * clocks_per_pixel * atol(argv[2]);
    double bare_s = 1e9, summed_s = 1e9, probed_s = 1e9;
    Vtop top;
    for (int round = 0; round < 20; round++) {
        keep_best(bare_s, [&] { simulate(top, clocks, [] {}); });
        keep_best(summed_s, [&] { simulate_with_sum(top, clocks); });
        keep_best(probed_s, [&] { simulate_with_probe(top, clocks, 25175000 * clocks_per_pixel); });
    }
    printf("%f %f %f\n", bare_s, summed_s, probed_s);
}
