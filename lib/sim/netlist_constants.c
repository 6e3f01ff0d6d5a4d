/* Works out the constants that GHDL leaves as parts of other constants. */
#include "sim/netlist.h"
#include <string.h>

/* Four-valued constants have a word of unknown bits after each word. */
static uint32_t word_of(const struct gate *gate, size_t index) {
    if (vgk_gate_is(gate, "const_UL32 const_log"))
        return vgk_gate_number(gate, 2 * index) & ~vgk_gate_number(gate, 2 * index + 1);
    if (index > 0 && vgk_gate_is(gate, "const_SB32"))
        return vgk_gate_number(gate, 0) >> 31 ? UINT32_MAX : 0;
    return vgk_gate_number(gate, index);
}

uint32_t vgk_constant_bits(const struct gate *gate, size_t offset) {
    uint64_t pair = word_of(gate, offset / 32);
    if (offset % 32)
        pair |= (uint64_t)word_of(gate, offset / 32 + 1) << 32;
    return (uint32_t)(pair >> offset % 32);
}

static size_t width_of(const struct gate *gate) {
    return (size_t)gate->outputs.items[0].wire->width;
}

/* Like the whole, the part leaves out the words that only repeat a 0 or a sign. */
static void make_part_of(struct arena *arena, struct gate *gate, const struct gate *whole,
                         size_t offset) {
    struct gate part = {.kind = vgk_gate_is(whole, "const_SB32") ? whole->kind : "const_bit",
                        .outputs = gate->outputs};
    for (size_t bit = 0; bit < width_of(gate) && bit < 32 * whole->numbers.count; bit += 32)
        PUSH(arena, part.numbers, vgk_constant_bits(whole, offset + bit));
    *gate = part;
}

/* The attribute has the first bit first. */
static void take_marked_start(struct arena *arena, const struct gate *signal) {
    struct gate *start = vgk_gate_source(signal, 1);
    size_t width = signal->start_bits ? strcspn(signal->start_bits, "\"") : 0;
    if (!width || !vgk_gate_is(start, CONSTANT_GATES) || width != width_of(start))
        return;
    *start = (struct gate){.kind = "const_bit", .outputs = start->outputs};
    for (size_t bit = 0; bit < width; bit++) {
        if (bit % 32 == 0)
            PUSH(arena, start->numbers, 0);
        start->numbers.items[bit / 32] |= (uint32_t)(signal->start_bits[width - 1 - bit] == '1')
                                          << bit % 32;
    }
}

/* GHDL leaves a part that nothing assigns floating, where the FPGA keeps its start value. */
static void fill_unassigned_parts(struct arena *arena, const struct gate *signal) {
    const struct gate *parts = vgk_gate_source(signal, 0), *start = vgk_gate_source(signal, 1);
    if (!vgk_gate_is(parts, CONCATENATIONS) || !vgk_gate_is(start, CONSTANT_GATES))
        return;
    for (size_t i = parts->inputs.count, offset = 0; i-- > 0;) {
        const struct wire *part = vgk_gate_input(parts, i);
        if (part && vgk_gate_is(part->driver, "const_Z"))
            make_part_of(arena, part->driver, start, offset);
        offset += part ? (size_t)part->width : 0;
    }
}

static void fold_slice(struct arena *arena, struct gate *slice) {
    const struct gate *whole = vgk_gate_source(slice, 0);
    if (vgk_gate_is(whole, "const_UB32 const_SB32 const_UL32 const_bit const_log"))
        make_part_of(arena, slice, whole, vgk_gate_number(slice, 0));
}

void vgk_netlist_fold(struct arena *arena, const struct module *module) {
    EACH (gate, module->gates) {
        if (vgk_gate_is(*gate, "isignal memory_init"))
            take_marked_start(arena, *gate);
    }
    EACH (gate, module->gates) {
        if (vgk_gate_is(*gate, "isignal ioutput"))
            fill_unassigned_parts(arena, *gate);
        else if (vgk_gate_is(*gate, "extract"))
            fold_slice(arena, *gate);
    }
}
