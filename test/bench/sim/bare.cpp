// Vtop CLOCKS runs the model with nothing watching its pins.
#include "Vtop.h"
#include <cstdlib>

int main(int argc, char **argv) {
    Vtop top;
    for (long clock = 0, clocks = argc == 2 ? atol(argv[1]) : 0; clock < clocks; clock++) {
        top.rst = clock < 16;
        top.clk = 0;
        top.eval();
        top.clk = 1;
        top.eval();
    }
}
