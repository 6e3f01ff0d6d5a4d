/* GHDL's gates as Verilog. As on an FPGA, whatever is unknown or not driven is 0. */
#include "sim/gate_writer.h"
#include <string.h>

static const char registers[] = "dff idff adff iadff mdff midff";

/* Without @o, a form gives the output's value. */
static const struct {
    const char *kinds, *verilog;
} gate_forms[] = {
    {"signal output port nop enable inout iinout utrunc strunc uextend", "@0"},
    {"not", "~@0"},
    {"and", "@0 & @1"},
    {"or resolver", "@0 | @1"},
    {"xor", "@0 ^ @1"},
    {"nand", "~(@0 & @1)"},
    {"nor", "~(@0 | @1)"},
    {"xnor", "~(@0 ^ @1)"},
    {"mux2", "@0 ? @2 : @1"},
    {"mux4", "@0 == 0 ? @1 : @0 == 1 ? @2 : @0 == 2 ? @3 : @4"},
    {"eq", "@0 == @1"},
    {"ne", "@0 != @1"},
    {"ult", "@0 < @1"},
    {"ule", "@0 <= @1"},
    {"ugt", "@0 > @1"},
    {"uge", "@0 >= @1"},
    {"slt", "@s0 < @s1"},
    {"sle", "@s0 <= @s1"},
    {"sgt", "@s0 > @s1"},
    {"sge", "@s0 >= @s1"},
    {"add addidx", "@0 + @1"},
    {"sub", "@0 - @1"},
    {"neg", "-@0"},
    {"abs", "@s0 < 0 ? -@0 : @0"},
    {"umul", "@0 * @1"},
    {"smul", "@s0 * @s1"},
    {"udiv", "@0 / @1"},
    {"sdiv", "@s0 / @s1"},
    {"umod", "@0 % @1"},
    {"srem", "@s0 % @s1"},
    {"smod", "@s0 % @s1 != 0 && (@s0 < 0) != (@s1 < 0) ? @s0 % @s1 + @s1 : @s0 % @s1"},
    {"umin", "@0 < @1 ? @0 : @1"},
    {"umax", "@0 > @1 ? @0 : @1"},
    {"smin", "@s0 < @s1 ? @0 : @1"},
    {"smax", "@s0 > @s1 ? @0 : @1"},
    {"lsl", "@0 << @1"},
    {"lsr", "@0 >> @1"},
    {"asr", "@s0 >>> @1"},
    {"rol", "@0 << @1 % @W | @0 >> @W - @1 % @W"},
    {"ror", "@0 >> @1 % @W | @0 << @W - @1 % @W"},
    {"red_and", "&@0"},
    {"red_or", "|@0"},
    {"red_xor", "^@0"},
    {"sextend", "@s0"},
    {"tri", "@0 ? @1 : 0"},
    {"extract", "@n0[@p0 +: @W]"},
    {"memidx", "@0 * @p0"},
    {"dyn_extract", "@n0[@1 + @p0 +: @W]"},
    {"bmux", "@n0[@1 * @W +: @W]"},
    {"dyn_insert", "always @* begin @o = @0; @o[@2 + @p0 +: @w1] = @1; end"},
    {"dyn_insert_en", "always @* begin @o = @0; if (@3) @o[@2 + @p0 +: @w1] = @1; end"},
    {"dlatch", "always @* if (@1) @o = @0;"},
    {"dff idff mdff midff", "always @(@e0) @o <= @1;"},
    {"adff iadff", "always @(@e0 or posedge @n2) if (@n2) @o <= @3; else @o <= @1;"},
};

static void write_concatenation(struct writer *writer, const struct gate *gate) {
    PRINT(writer, "  assign %s = {1'b0", writer->output->name);
    EACH (input, gate->inputs) {
        if (input->wire && input->wire->width) {
            PRINT(writer, ",%s", (input - gate->inputs.items) % 16 == 15 ? "\n    " : " ");
            vgk_write_value(writer, input->wire);
        }
    }
    PRINT(writer, "};\n");
}

static void write_by_form(struct writer *writer, const struct gate *gate) {
    for (size_t i = 0; i < VGK_COUNT(gate_forms); i++) {
        if (!vgk_gate_is(gate, gate_forms[i].kinds))
            continue;
        bool is_value = !strstr(gate_forms[i].verilog, "@o");
        vgk_write_form(writer, gate, is_value ? "  assign @o = " : "  ");
        vgk_write_form(writer, gate, gate_forms[i].verilog);
        vgk_write_form(writer, gate, is_value ? ";\n" : "\n");
        return;
    }
    vgk_writer_refuse(writer,
                      vgk_arena_format(&writer->design->arena,
                                       "GHDL made a gate of the unknown kind %s", gate->kind),
                      "simulate it with a testbench, and give the waveform to vgakit check");
}

void vgk_gate_write(struct design *design, const struct gate *gate, text_buffer *text) {
    struct writer writer = {design, text, gate->outputs.items[0].wire};
    if (vgk_gate_is(gate, "memory memory_init"))
        vgk_write_contents(&writer, gate);
    else if (vgk_gate_is(gate, MEMORY_PORTS))
        vgk_write_memory_port(&writer, gate);
    else if (vgk_gate_is(gate, CONSTANT_GATES) || vgk_gate_is(gate, "posedge negedge") ||
             !writer.output->width)
        return;
    else if (vgk_gate_is(gate, CONCATENATIONS))
        write_concatenation(&writer, gate);
    else if (vgk_gate_is(gate, "pmux"))
        vgk_write_case(&writer, gate);
    else if (vgk_gate_is(gate, "isignal ioutput"))
        vgk_write_form(&writer, gate,
                       vgk_gate_input(gate, 0) ? "  assign @o = @0;\n" : "  assign @o = @1;\n");
    else if (vgk_gate_is(gate, "extract") && writer.output->width == 1)
        vgk_write_form(&writer, gate, "  assign @o = @n0[@p0];\n");
    else
        write_by_form(&writer, gate);

    if (vgk_gate_is(gate, "inout iinout"))
        PRINT(&writer, "  assign %s = %s;\n", gate->outputs.items[1].wire->name,
              writer.output->name);
    for (const struct gate *other = gate;
         vgk_gate_is(other, "mdff midff") && (other = vgk_gate_source(other, 2));)
        vgk_write_form(&writer, other, "  always @(@e0) @o <= @1;\n");
}

static void declare_register(struct writer *writer, const struct gate *gate) {
    const struct wire *start = vgk_gate_is(gate, "idff iadff midff")
                                   ? vgk_gate_input(gate, gate->inputs.count - 1)
                                   : nullptr;
    PRINT(writer, "  reg [%d:0] %s = ", writer->output->width - 1, writer->output->name);
    if (start && vgk_gate_is(start->driver, CONSTANT_GATES))
        vgk_write_constant(writer, start);
    else
        PRINT(writer, "0");
    PRINT(writer, ";\n");
}

void vgk_gate_declare(struct design *design, const struct gate *gate, text_buffer *text) {
    struct writer writer = {design, text, nullptr};
    for (size_t i = vgk_gate_is(gate, MEMORY_PORTS); i < gate->outputs.count; i++) {
        const struct wire *wire = writer.output = gate->outputs.items[i].wire;
        int top_bit = wire->width ? wire->width - 1 : 0;
        if (vgk_gate_is(gate, "memory memory_init")) {
            int width = vgk_memory_word_width(vgk_gate_source(gate, 0));
            PRINT(&writer, "  reg [%d:0] %s [0:%d];\n", width - 1, wire->name, top_bit / width);
        } else if (vgk_gate_is(gate, registers) || vgk_gate_is(gate, "mem_rd_sync dlatch")) {
            declare_register(&writer, gate);
        } else if (vgk_gate_is(gate, CONSTANT_GATES) && wire->is_named) {
            PRINT(&writer, "  wire [%d:0] %s = ", top_bit, wire->name);
            vgk_write_constant(&writer, wire);
            PRINT(&writer, ";\n");
        } else if (!vgk_gate_is(gate, CONSTANT_GATES)) {
            PRINT(&writer, "  %s [%d:0] %s;\n",
                  vgk_gate_is(gate, "pmux dyn_insert dyn_insert_en") ? "reg" : "wire", top_bit,
                  wire->name);
        }
    }
}
