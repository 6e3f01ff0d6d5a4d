/* Writes the module around the top. It takes the clock and all inputs, and gives the video pins
 * as one word: each part's bits in the order of enum vgk_part, the first part lowest. */
#include "sim/state.h"
#include <stdlib.h>
#include <string.h>

static const char bench_v_in[] = {
#embed "templates/bench.v.in" suffix(, 0)
};

static bool is_watched(const struct wiring *wiring, const char *name) {
    for (int part = 0; part < VGK_PART_COUNT; part++) {
        const struct vgk_part_bits *bits = &wiring->pinout.parts[part];
        for (int i = 0; i < bits->count; i++) {
            if (strcmp(wiring->signals.items[bits->bits[i].signal].name, name) == 0)
                return true;
        }
    }
    return false;
}

struct bench {
    struct vgk_sim *sim;
    text_buffer wires, ports, pins, parameters;
};

/* An escaped name needs the blank after it. */
static void connect(struct bench *bench, const char *port, const char *to) {
    vgk_text_print(&bench->sim->design.arena, &bench->ports, "%s\n    .%s (%s)",
                   bench->ports.count ? "," : "", port, to);
}

static void connect_clocks(struct bench *bench) {
    struct arena *arena = &bench->sim->design.arena;
    for (size_t i = 0; i < bench->sim->wiring.clocks.count; i++) {
        const struct clock_port *clock = &bench->sim->wiring.clocks.items[i];
        const char *wire = clock->hz > 0 ? vgk_arena_format(arena, "clock%zu", i) : "clock";
        int width = clock->net->signal.width;
        if (clock->hz > 0)
            vgk_text_print(arena, &bench->wires,
                           "  wire %s;\n  vgakit_clock #(.HZ(%.0f)) make_%s (clock, %s);\n", wire,
                           clock->hz, wire, wire);
        connect(bench, clock->net->signal.name,
                width > 1 ? vgk_arena_format(arena, "{%d{%s}}", width, wire) : wire);
    }
}

/* A bus that nothing drives is pulled up, as PS/2 and I2C are. */
static void connect_others(struct bench *bench) {
    struct arena *arena = &bench->sim->design.arena;
    const struct wiring *wiring = &bench->sim->wiring;
    for (size_t i = 0; i < wiring->inputs.count; i++)
        connect(
            bench, wiring->inputs.items[i].name,
            vgk_arena_format(arena, "inputs[%zu +: %d]", 64 * i, wiring->inputs.items[i].width));
    for (size_t i = 0; i < wiring->output_count; i++) {
        const struct vgk_signal *signal = &wiring->signals.items[i];
        const struct net *port = vgk_unit_net(bench->sim->design.top, signal->name);
        bool watched = is_watched(wiring, signal->name);
        bool is_clock = wiring->clocks.count && wiring->clocks.items[0].net == port;
        if (is_clock || (!watched && port->direction != DIRECTION_INOUT))
            continue;
        vgk_text_print(arena, &bench->wires, "  %s [%d:0] port%zu;\n", watched ? "wire" : "tri1",
                       signal->width - 1, i);
        connect(bench, signal->name, vgk_arena_format(arena, "port%zu", i));
    }
}

static void list_pins(struct bench *bench) {
    struct arena *arena = &bench->sim->design.arena;
    const struct wiring *wiring = &bench->sim->wiring;
    for (int part = VGK_PART_COUNT; part-- > 0;) {
        for (int i = 0; i < wiring->pinout.parts[part].count; i++) {
            struct vgk_bit bit = wiring->pinout.parts[part].bits[i];
            const struct vgk_signal *signal = &wiring->signals.items[bit.signal];
            if (bit.signal < wiring->output_count)
                vgk_text_print(arena, &bench->pins, ", port%zu[%d]", bit.signal, bit.position);
            else if (signal->width == 1)
                vgk_text_print(arena, &bench->pins, ", dut.%s ", signal->name);
            else
                vgk_text_print(arena, &bench->pins, ", dut.%s [%d]", signal->name,
                               vgk_sim_index(signal->right_index, signal->ascending, bit.position));
        }
    }
}

/* Anything but a number is passed as a string. */
static void add_parameter(struct bench *bench, const char *given) {
    struct arena *arena = &bench->sim->design.arena;
    size_t size = strcspn(given, "=");
    const char *value = given + size + 1;
    bool is_number = *value && strchr("0123456789-'", *value) &&
                     !value[strspn(value, "0123456789abcdefABCDEFhosxz_'.-")];
    vgk_text_print(arena, &bench->parameters, "%s.%.*s(%s", bench->parameters.count ? ", " : "",
                   (int)size, given, is_number ? "" : "\"");
    for (const unsigned char *at = (const unsigned char *)value; *at; at++)
        vgk_text_print(arena, &bench->parameters,
                       *at < ' ' || *at > '~' || strchr("\"\\`", *at) ? "\\%03o" : "%c", *at);
    vgk_text_print(arena, &bench->parameters, "%s)", is_number ? "" : "\"");
}

const char *vgk_bench_text(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    struct bench bench = {.sim = sim};
    connect_clocks(&bench);
    connect_others(&bench);
    list_pins(&bench);
    for (const char *const *given = design->desc.parameters;
         !design->top->source->is_netlist && given && *given; given++)
        add_parameter(&bench, *given);
    const struct vgk_field fields[] = {
        VGK_TEXT("top", design->top->name),
        VGK_TEXT("wires", vgk_text_of(bench.wires)),
        VGK_TEXT("ports", bench.ports.items),
        VGK_TEXT("pins", bench.pins.items),
        VGK_TEXT("parameters", bench.parameters.items),
        VGK_NUMBER("input_bits", 64 * (sim->wiring.inputs.count + 2)),
        VGK_NUMBER("icarus", design->simulator == VGK_SIMULATOR_ICARUS),
        VGK_NUMBER("makes_clocks", design->makes_clocks),
        VGK_NUMBER("ticks_per_clock", TICKS_PER_CLOCK),
        VGK_NUMBER("answer", RECORD_ANSWER),
        VGK_NUMBER("no_input", NO_INPUT),
        {}};
    return vgk_arena_fill(&design->arena, bench_v_in, fields);
}
