/* Where the inputs rest, and which of them reset the design. */
#include "sim/state.h"
#include <string.h>
#include <strings.h>

static enum vgk_input_kind kind_of(const char *name) {
    if (vgk_name_has(name, "sw dip slide") || vgk_name_contains(name, "switch"))
        return VGK_INPUT_SWITCH;
    if (vgk_name_contains(name, "btn button left right down fire jump start push ui_in") ||
        vgk_name_has(name, "key keys up pb but"))
        return VGK_INPUT_BUTTON;
    return VGK_INPUT_OTHER;
}

/* Boards' keys, serial lines, enables and whatever is marked active low rest high. */
static bool rests_high(const struct vgk_sim *sim, const char *name) {
    const struct vgk_board *board = sim->design.desc.board;
    bool enables = vgk_word_in(name, "en ena enable ce clk_en clk_ena clken i_en en_i i_enable "
                                     "pix_en pixel_en locked en_n enable_n");
    if (enables || vgk_name_is_active_low(name))
        return enables != vgk_name_is_active_low(name);
    if (kind_of(name) == VGK_INPUT_BUTTON && board && board->toolchain == VGK_TOOLCHAIN_QUARTUS)
        return true;
    return (vgk_name_has(name, "key keys") && !vgk_name_contains(name, "code data val")) ||
           vgk_name_has(name, "rx rxd sda scl") || vgk_name_contains(name, "ps2 kb_");
}

static bool is_clock(const struct vgk_sim *sim, const struct net *port) {
    EACH (clock, sim->wiring.clocks) {
        if (clock->net == port)
            return true;
    }
    return false;
}

static void make_reset(struct vgk_sim_input *input, uint64_t bit, bool active_low) {
    input->reset_bits |= bit;
    input->rest = active_low ? input->rest | bit : input->rest & ~bit;
}

static int reset_evidence(const struct unit *top, const struct vgk_sim_input *input, int position) {
    int index = vgk_sim_index(input->right_index, input->ascending, position);
    int evidence = vgk_uses_trace(top, input->name, input->width > 1 ? index : -1).reset;
    return vgk_name_is_reset(input->name) && vgk_name_is_active_low(input->name) ? -1 : evidence;
}

static void find_resets(const struct unit *top, struct vgk_sim_input *input) {
    enum { WIDEST_KEYS = 20 };
    for (int position = 0; input->width <= WIDEST_KEYS && position < input->width; position++) {
        int evidence = reset_evidence(top, input, position);
        if (evidence || (input->width == 1 && vgk_name_is_reset(input->name)))
            make_reset(input, (uint64_t)1 << position, evidence < 0);
    }
}

static void apply_asked_reset(struct vgk_sim *sim) {
    const struct vgk_sim_desc *desc = &sim->design.desc;
    struct control asked = {};
    if (desc->reset && strcasecmp(desc->reset, "none") != 0)
        asked = vgk_controls_find(sim, "--reset", desc->reset);
    EACH (input, sim->wiring.inputs) {
        bool is_asked = asked.mask && input == &sim->wiring.inputs.items[asked.input];
        if (desc->reset)
            input->reset_bits = is_asked ? asked.mask << asked.shift : 0;
        if (desc->reset_level != VGK_RESET_FIND)
            make_reset(input, input->reset_bits, desc->reset_level == VGK_RESET_LOW);
    }
    sim->wiring.reset_is_fixed = desc->reset_level != VGK_RESET_FIND;
}

void vgk_inputs_choose(struct vgk_sim *sim) {
    const struct unit *top = sim->design.top;
    for (size_t i = 0; i < top->port_count; i++) {
        const struct net *port = &top->nets.items[i];
        const struct vgk_signal *signal = &port->signal;
        if (port->direction != DIRECTION_IN || is_clock(sim, port) || signal->width < 0)
            continue;
        struct vgk_sim_input input = {.name = signal->name,
                                      .width =
                                          signal->width && signal->width < 64 ? signal->width : 64,
                                      .right_index = signal->right_index,
                                      .ascending = signal->ascending,
                                      .kind = kind_of(signal->name)};
        input.rest = rests_high(sim, input.name) ? vgk_sim_mask(input.width) : 0;
        find_resets(top, &input);
        PUSH(&sim->design.arena, sim->wiring.inputs, input);
    }
    sim->facts.inputs = sim->wiring.inputs.items;
    sim->facts.input_count = sim->wiring.inputs.count;
    vgk_controls_list(sim);
    apply_asked_reset(sim);
}

/* The first, or of several the one that is called a reset. */
void vgk_inputs_name_reset(struct vgk_sim *sim) {
    struct vgk_sim_facts *facts = &sim->facts;
    facts->reset = nullptr;
    EACH (input, sim->wiring.inputs) {
        if (!input->reset_bits ||
            (facts->reset && (vgk_name_is_reset(facts->reset) || !vgk_name_is_reset(input->name))))
            continue;
        int position = 0;
        while (!(input->reset_bits >> position & 1))
            position++;
        int index = vgk_sim_index(input->right_index, input->ascending, position);
        facts->reset = input->width == 1
                           ? input->name
                           : vgk_arena_format(&sim->design.arena, "%s[%d]", input->name, index);
        facts->reset_active_low = input->rest >> position & 1;
    }
}
