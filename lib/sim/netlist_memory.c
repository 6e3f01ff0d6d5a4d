/* GHDL's memories as Verilog arrays. */
#include "sim/gate_writer.h"

/* A memory and its ports form a ring, each with the one before it as its first input. */
static const struct gate *memory_of(const struct gate *port) {
    while (vgk_gate_is(port, MEMORY_PORTS))
        port = vgk_gate_source(port, 0);
    return port;
}

int vgk_memory_word_width(const struct gate *port) {
    return (vgk_gate_is(port, "mem_wr_sync") ? vgk_gate_input(port, 4)
                                             : port->outputs.items[1].wire)
        ->width;
}

void vgk_write_contents(struct writer *writer, const struct gate *memory) {
    const struct gate *start = vgk_gate_source(memory, 1);
    if (vgk_gate_is(start, "isignal"))
        start = vgk_gate_source(start, 1);
    text_buffer words = {};
    struct writer file = {writer->design, &words, nullptr};
    size_t width = (size_t)vgk_memory_word_width(vgk_gate_source(memory, 0));
    for (size_t bit = 0; bit < (size_t)writer->output->width; bit += width) {
        vgk_write_digits(&file, start ? start : &(struct gate){.kind = "const_0"}, bit, width);
        vgk_text_add(&writer->design->arena, &words, "\n", 1);
    }
    PRINT(writer, "  initial $readmemh(\"%s\", %s);\n",
          vgk_data_add(writer->design, writer->design->top->source, words.items, words.count),
          writer->output->name);
}

/* A read that comes after a write on the same edge gets the new word. */
void vgk_write_memory_port(struct writer *writer, const struct gate *port) {
    writer->output = memory_of(port)->outputs.items[0].wire;
    if (vgk_gate_is(port, "mem_wr_sync")) {
        vgk_write_form(writer, port, "  always @(@e2) if (@3) @o[@1] <= @4;\n");
        return;
    }
    bool clocked = vgk_gate_is(port, "mem_rd_sync");
    vgk_write_form(writer, port, clocked ? "  always @(@e2) if (@3) " : "  assign ");
    PRINT(writer, "%s %s ", port->outputs.items[1].wire->name, clocked ? "<=" : "=");
    for (const struct gate *before = vgk_gate_source(port, 0);
         clocked && vgk_gate_is(before, MEMORY_PORTS); before = vgk_gate_source(before, 0)) {
        if (vgk_gate_is(before, "mem_wr_sync") &&
            vgk_gate_input(before, 2) == vgk_gate_input(port, 2)) {
            vgk_write_form(writer, port, "@1 == ");
            vgk_write_form(writer, before, "@1 && @3 ? @4 : ");
        }
    }
    vgk_write_form(writer, port, "@o[@1];\n");
}
