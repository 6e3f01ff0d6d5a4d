/* A gate's operands as Verilog: constants, names and edges, put in for the tags of a form. */
#include "sim/gate_writer.h"
#include <string.h>

[[noreturn]] void vgk_writer_refuse(const struct writer *writer, const char *what,
                                    const char *hint) {
    vgk_give_up(&writer->design->arena, hint, "%s: %s", writer->design->top->source->path, what);
}

void vgk_write_digits(struct writer *writer, const struct gate *constant, size_t offset,
                      size_t width) {
    for (size_t digit = (width + 3) / 4; digit-- > 0;) {
        size_t bit = offset + 4 * digit, bits = width - 4 * digit < 4 ? width - 4 * digit : 4;
        vgk_text_add(&writer->design->arena, writer->text,
                     &"0123456789abcdef"[vgk_constant_bits(constant, bit) & ((1u << bits) - 1)], 1);
    }
}

/* Simulators limit the length of one number. */
void vgk_write_constant(struct writer *writer, const struct wire *wire) {
    enum { PART_BITS = 4096 };
    size_t left = wire->width ? (size_t)wire->width : 1;
    if (vgk_gate_is(wire->driver, "const_X const_Z const_0 const_UB32") && left > PART_BITS) {
        PRINT(writer, "32'd%u", vgk_gate_number(wire->driver, 0));
        return;
    }
    PRINT(writer, "%s", wire->width > PART_BITS ? "{" : "");
    for (size_t part; left; left -= part) {
        part = (left - 1) % PART_BITS + 1;
        PRINT(writer, "%zu'h", part);
        vgk_write_digits(writer, wire->driver, left - part, part);
        PRINT(writer, "%s", left > part ? ", " : wire->width > PART_BITS ? "}" : "");
    }
}

const char *vgk_wire_name(struct wire *wire) {
    if (!wire)
        return "1'b0";
    wire->is_named = true;
    return wire->name;
}

void vgk_write_value(struct writer *writer, struct wire *wire) {
    if (!wire)
        PRINT(writer, "1'b0");
    else if (vgk_gate_is(wire->driver, "posedge negedge"))
        vgk_writer_refuse(
            writer, "GHDL found a clock edge that does not belong to a register",
            "make `if rising_edge(clk)` the outermost test of its process, after any reset");
    else if (wire->width <= 64 && vgk_gate_is(wire->driver, CONSTANT_GATES))
        vgk_write_constant(writer, wire);
    else
        PRINT(writer, "%s", vgk_wire_name(wire));
}

static void write_edge(struct writer *writer, struct wire *wire) {
    bool is_edge = wire && vgk_gate_is(wire->driver, "posedge negedge");
    PRINT(writer, "%s %s", is_edge ? wire->driver->kind : "posedge",
          vgk_wire_name(is_edge ? vgk_gate_input(wire->driver, 0) : wire));
}

/* Returns what follows the tag. */
static const char *write_tag(struct writer *writer, const struct gate *gate, const char *tag) {
    bool numbered = *tag >= '0' && *tag <= '9';
    size_t index = (size_t)(tag[!numbered] - '0');
    struct wire *input = vgk_gate_input(gate, index);
    switch (numbered ? 'v' : *tag) {
    case 'v':
        vgk_write_value(writer, input);
        return tag + 1;
    case 's':
        PRINT(writer, "$signed(");
        vgk_write_value(writer, input);
        PRINT(writer, ")");
        return tag + 2;
    case 'e':
        write_edge(writer, input);
        return tag + 2;
    case 'n':
        PRINT(writer, "%s", vgk_wire_name(input));
        return tag + 2;
    case 'p':
        PRINT(writer, "%d", (int32_t)vgk_gate_number(gate, index));
        return tag + 2;
    case 'w':
        PRINT(writer, "%d", input ? input->width : 1);
        return tag + 2;
    case 'W':
        PRINT(writer, "%d", writer->output->width);
        return tag + 1;
    case 'o':
        PRINT(writer, "%s", writer->output->name);
        return tag + 1;
    default:
        PRINT(writer, "@");
        return tag;
    }
}

void vgk_write_form(struct writer *writer, const struct gate *gate, const char *form) {
    while (*form) {
        size_t plain = strcspn(form, "@");
        vgk_text_add(&writer->design->arena, writer->text, form, plain);
        form = form[plain] ? write_tag(writer, gate, form + plain + 1) : form + plain;
    }
}
