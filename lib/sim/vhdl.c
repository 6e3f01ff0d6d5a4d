#include "sim/state.h"
void vgk_vhdl_translate(struct vgk_sim *sim) {
    if (sim->design.top->source->language == LANGUAGE_VHDL)
        vgk_give_up(&sim->design.arena, "give Verilog", "VHDL cannot be simulated yet");
}
