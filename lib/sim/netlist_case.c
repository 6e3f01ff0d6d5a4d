/* GHDL's one-hot multiplexers as case statements. */
#include "sim/gate_writer.h"

typedef LIST(const struct wire *) wire_list;

/* The wires that a tree of such gates joins, from left to right. */
static wire_list leaves_of(struct arena *arena, const struct wire *root, const char *kinds) {
    wire_list leaves = {}, waiting = {};
    PUSH(arena, waiting, root);
    while (waiting.count) {
        const struct wire *wire = waiting.items[--waiting.count];
        if (wire && !vgk_gate_is(wire->driver, kinds))
            PUSH(arena, leaves, wire);
        for (size_t i = wire && vgk_gate_is(wire->driver, kinds) ? wire->driver->inputs.count : 0;
             i--;)
            PUSH(arena, waiting, vgk_gate_input(wire->driver, i));
    }
    return leaves;
}

/* The one wire that all choices compare with constants, or nullptr. */
static struct wire *case_subject(struct arena *arena, wire_list choices) {
    struct wire *subject = nullptr;
    EACH (choice, choices) {
        wire_list tests = leaves_of(arena, *choice, "or");
        EACH (test, tests) {
            const struct gate *equal = (*test)->driver;
            if (!vgk_gate_is(equal, "eq") ||
                !vgk_gate_is(vgk_gate_source(equal, 1), CONSTANT_GATES) ||
                (subject && subject != vgk_gate_input(equal, 0)))
                return nullptr;
            subject = vgk_gate_input(equal, 0);
        }
    }
    return subject;
}

/* A case statement has become a comparison for each choice. As a case again, a sprite of a thousand
 * choices costs the simulator one look-up. The first value goes with the lowest bit. */
void vgk_write_case(struct writer *writer, const struct gate *gate) {
    struct arena *arena = &writer->design->arena;
    wire_list choices = leaves_of(arena, vgk_gate_input(gate, 0), CONCATENATIONS);
    size_t count = gate->inputs.count - 2;
    struct wire *subject = choices.count == count ? case_subject(arena, choices) : nullptr;
    PRINT(writer, "  always @* case (%s)\n", subject ? vgk_wire_name(subject) : "1'b1");
    for (size_t i = 0; i < count; i++) {
        wire_list tests = leaves_of(arena, subject ? choices.items[i] : nullptr, "or");
        EACH (test, tests)
            vgk_write_form(writer, (*test)->driver, test == tests.items ? "    @1" : ", @1");
        if (!subject)
            PRINT(writer, "    %s[%zu]", vgk_wire_name(vgk_gate_input(gate, 0)), count - 1 - i);
        vgk_write_form(writer, gate, ": @o = ");
        vgk_write_value(writer, vgk_gate_input(gate, count + 1 - i));
        PRINT(writer, ";\n");
    }
    vgk_write_form(writer, gate, "    default: @o = @1;\n  endcase\n");
}
