/* Where GHDL 2.0 gives up making a memory of an array, it leaves the array with no register: a ring
 * of writes, each with the clock's edge in its enable. The edge is moved to a register. An
 * asynchronous reset stands in such a ring as a multiplexer, between the signal and its writes. */
#include "sim/netlist.h"

enum { ENABLE = 3, MAX_STEPS = 1000 };

struct ring {
    struct gate *signal;
    struct wire *edge;
};

/* The edge is the first term of the enable. */
static struct pin *edge_of(struct gate *write) {
    struct pin *pin = write->inputs.count > ENABLE ? &write->inputs.items[ENABLE] : nullptr;
    for (int step = 0; pin && pin->wire && step < MAX_STEPS; step++) {
        struct gate *term = pin->wire->driver;
        if (vgk_gate_is(term, "posedge negedge"))
            return pin;
        pin = vgk_gate_is(term, "and") ? term->inputs.items : nullptr;
    }
    return nullptr;
}

static struct gate *reset_of(const struct gate *signal) {
    struct gate *source = vgk_gate_source(signal, 0);
    return vgk_gate_is(source, "mux2") && source->inputs.count == 3 ? source : nullptr;
}

static struct wire *written_value(const struct gate *signal) {
    return reset_of(signal) ? vgk_gate_input(reset_of(signal), 1) : vgk_gate_input(signal, 0);
}

static struct gate *last_write(const struct gate *signal) {
    return written_value(signal) ? written_value(signal)->driver : nullptr;
}

/* The one edge of all writes in the ring, or nullptr where there is anything else in it. */
static struct wire *edge_of_ring(const struct gate *signal) {
    struct wire *edge = nullptr;
    struct gate *write = last_write(signal);
    for (int step = 0; vgk_gate_is(write, "dyn_insert_en") && step < MAX_STEPS; step++) {
        const struct pin *pin = edge_of(write);
        if (!pin || (edge && pin->wire != edge))
            return nullptr;
        edge = pin->wire;
        write = vgk_gate_source(write, 0);
    }
    return write == signal ? edge : nullptr;
}

static struct wire *new_one(struct arena *arena) {
    struct gate *one = vgk_arena_new(arena, sizeof *one);
    struct wire *wire = vgk_arena_new(arena, sizeof *wire);
    one->kind = "const_UB32";
    PUSH(arena, one->numbers, 1);
    *wire = (struct wire){.width = 1, .driver = one};
    return wire;
}

static void make_register(struct arena *arena, struct gate *signal, struct wire *edge) {
    static const char *const kinds[2][2] = {{"dff", "idff"}, {"adff", "iadff"}};
    for (struct gate *write = last_write(signal); write && write != signal;
         write = vgk_gate_source(write, 0)) {
        struct pin *pin = edge_of(write);
        if (pin)
            pin->wire = new_one(arena);
    }
    const struct gate *reset = reset_of(signal);
    bool has_start = signal->inputs.count > 1;
    struct gate held = {.kind = kinds[reset != nullptr][has_start], .outputs = signal->outputs};
    PUSH(arena, held.inputs, (struct pin){nullptr, edge});
    PUSH(arena, held.inputs, (struct pin){nullptr, written_value(signal)});
    if (reset) {
        PUSH(arena, held.inputs, reset->inputs.items[0]);
        PUSH(arena, held.inputs, reset->inputs.items[2]);
    }
    if (has_start)
        PUSH(arena, held.inputs, signal->inputs.items[1]);
    *signal = held;
}

static size_t count_writes(const struct gate *signal) {
    size_t count = 0;
    for (const struct gate *write = last_write(signal); write && write != signal;
         write = vgk_gate_source(write, 0))
        count++;
    return count;
}

/* Writes may share their enables, so all rings are found before any changes. With a write that is
 * in none, nothing changes, and the design is refused for that edge. */
void vgk_netlist_clock_arrays(struct arena *arena, const struct module *module) {
    LIST(struct ring) rings = {};
    size_t clocked = 0, in_rings = 0;
    EACH (gate, module->gates) {
        struct wire *edge = vgk_gate_is(*gate, "signal isignal") ? edge_of_ring(*gate) : nullptr;
        clocked += vgk_gate_is(*gate, "dyn_insert_en") && edge_of(*gate);
        if (!edge)
            continue;
        PUSH(arena, rings, (struct ring){*gate, edge});
        in_rings += count_writes(*gate);
    }
    for (size_t i = 0; clocked == in_rings && i < rings.count; i++)
        make_register(arena, rings.items[i].signal, rings.items[i].edge);
}
