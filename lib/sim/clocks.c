/* Which inputs are clocks, and how fast they run. */
#include "sim/state.h"
#include <string.h>
#include <strings.h>

static const char peripherals[] = "ps2 kb key mouse sck sclk spi cam cmos ov7 aud i2c jtag tck "
                                  "enet eth uart rx_ sma td_ nes";

static bool is_named_clock(const char *name) {
    return (vgk_name_contains(name, "clk clock mhz xtal") ||
            vgk_name_has(name, "ck osc clc reloj takt")) &&
           !vgk_name_has(name, "en ena enable ce sel select locked") && !vgk_name_is_reset(name);
}

/* 0 for no clock. One that the design never uses is still better than none. */
static int rank_of(const struct unit *top, const struct net *port) {
    const char *name = port->signal.name;
    if (port->direction != DIRECTION_IN)
        return 0;
    int edges = vgk_uses_trace(top, name, -1).clock;
    if (!is_named_clock(name))
        return edges && port->signal.width == 1 && !vgk_name_is_reset(name);
    bool on_board = vgk_name_contains(name, "sysclk") || !vgk_name_contains(name, peripherals);
    return 2 + 2 * (vgk_name_hz(name) > 0) + 4 * (edges > 0) + 8 * !vgk_name_has(name, "n") +
           16 * on_board + 32 * (port->uses > 0);
}

static const struct net *asked_clock(struct design *design) {
    name_list names = {};
    for (size_t i = 0; i < design->top->port_count; i++) {
        const struct net *port = &design->top->nets.items[i];
        if (port->direction == DIRECTION_OUT)
            continue;
        if (strcasecmp(port->signal.name, design->desc.pins.clock) == 0)
            return port;
        PUSH(&design->arena, names, port->signal.name);
    }
    vgk_fail_unknown(design->arena.error, "input", design->desc.pins.clock, names.items,
                     names.count);
    vgk_require(&design->arena, vgk_fail_at(design->arena.error, "--clk"));
    return nullptr;
}

static const struct net *best_clock(const struct unit *top) {
    const struct net *best = nullptr;
    int best_rank = 0;
    for (size_t i = 0; i < top->port_count; i++) {
        int rank = rank_of(top, &top->nets.items[i]);
        if (rank > best_rank)
            best = &top->nets.items[i], best_rank = rank;
    }
    return best;
}

static void set_frequency(struct vgk_sim *sim, const struct net *clock) {
    const struct vgk_sim_desc *desc = &sim->design.desc;
    const struct {
        double hz;
        const char *source;
    } ways[] = {
        {clock ? 0 : 12e6, "oscillator"},
        {(double)desc->clock_hz, "option"},
        {desc->board ? desc->board->oscillator_hz : 0, "board"},
        {clock ? vgk_name_hz(clock->signal.name) : 0, "name"},
        {0, "mode"},
    };
    size_t way = 0;
    while (way < VGK_COUNT(ways) - 1 && !(ways[way].hz > 0))
        way++;
    sim->facts.clock_hz = ways[way].hz;
    sim->facts.clock_source = ways[way].source;
    sim->input_hz = ways[way].hz > 0 ? ways[way].hz : 50e6;
}

void vgk_clocks_choose(struct vgk_sim *sim) {
    enum { USED_ON_BOARD = 32 + 16 + 8 };
    struct design *design = &sim->design;
    const struct unit *top = design->top;
    const struct net *main = design->desc.pins.clock ? asked_clock(design) : best_clock(top);
    if (!main && !design->makes_clocks)
        vgk_give_up(&design->arena, "name the clock input with --clk",
                    "%s: found no clock among the inputs of %s", sim->facts.top_path, top->name);
    set_frequency(sim, main);
    if (!main)
        return;
    sim->facts.pins.clock = main->signal.name;
    PUSH(&design->arena, sim->wiring.clocks, (struct clock_port){main, 0});
    for (size_t i = 0; i < top->port_count; i++) {
        const struct net *port = &top->nets.items[i];
        if (port == main || rank_of(top, port) < USED_ON_BOARD)
            continue;
        double hz = vgk_name_hz(port->signal.name);
        hz = hz == vgk_name_hz(main->signal.name) ? 0 : hz;
        PUSH(&design->arena, sim->wiring.clocks, (struct clock_port){port, hz});
        design->makes_clocks |= hz > 0;
        if (hz > 0)
            vgk_design_note(design, "%s runs at %.6g MHz, as its name says", port->signal.name,
                            hz / 1e6);
        else
            vgk_design_note(design, "%s runs with %s", port->signal.name, main->signal.name);
    }
}
