/* GHDL's gates as Verilog. As on an FPGA, whatever is unknown or not driven is 0. */
#include "sim/netlist.h"
#include <string.h>

static const char constants[] = "const_UB32 const_SB32 const_UL32 const_X const_Z const_0 "
                                "const_bit const_log";
static const char registers[] = "dff idff adff iadff mdff midff";
static const char memory_ports[] = "mem_rd mem_rd_sync mem_wr_sync";

/* @0 is the value of input 0, and @s0 that with a sign. @e0 is its edge, and @n0 its name. @p0 is
 * a parameter, @w0 an input's width, @o the output, and @W its width. Without @o, a row gives the
 * output's value. */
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

struct writer {
    struct design *design;
    text_buffer *text;
    const struct wire *output;
};

#define PRINT(writer, ...) vgk_text_print(&(writer)->design->arena, (writer)->text, __VA_ARGS__)

static _Noreturn void refuse(const struct writer *writer, const char *what, const char *hint) {
    vgk_give_up(&writer->design->arena, hint, "%s: %s", writer->design->top->source->path, what);
}

static struct wire *input_of(const struct gate *gate, size_t index) {
    return index < gate->inputs.count ? gate->inputs.items[index].wire : NULL;
}

static uint32_t number_of(const struct gate *gate, size_t index) {
    return index < gate->numbers.count ? gate->numbers.items[index] : 0;
}

/* Bits 32 * index and up. Four-valued constants have a word of unknown bits after each word. */
static uint32_t constant_word(const struct gate *gate, size_t index) {
    if (vgk_gate_is(gate, "const_UL32 const_log"))
        return number_of(gate, 2 * index) & ~number_of(gate, 2 * index + 1);
    if (index > 0 && vgk_gate_is(gate, "const_SB32"))
        return number_of(gate, 0) >> 31 ? UINT32_MAX : 0;
    return number_of(gate, index);
}

static void write_digits(struct writer *writer, const struct gate *constant, size_t offset,
                         size_t width) {
    for (size_t digit = (width + 3) / 4; digit-- > 0;) {
        size_t bit = offset + 4 * digit, bits = width - 4 * digit < 4 ? width - 4 * digit : 4;
        uint64_t pair = constant_word(constant, bit / 32);
        pair |= bit % 32 > 28 ? (uint64_t)constant_word(constant, bit / 32 + 1) << 32 : 0;
        vgk_text_add(&writer->design->arena, writer->text,
                     &"0123456789abcdef"[pair >> bit % 32 & ((1u << bits) - 1)], 1);
    }
}

/* Simulators limit the length of one number. */
static void write_constant(struct writer *writer, const struct wire *wire) {
    enum { PART_BITS = 4096 };
    size_t left = wire->width ? (size_t)wire->width : 1;
    if (vgk_gate_is(wire->driver, "const_X const_Z const_0 const_UB32") && left > PART_BITS) {
        PRINT(writer, "32'd%u", number_of(wire->driver, 0));
        return;
    }
    PRINT(writer, "%s", wire->width > PART_BITS ? "{" : "");
    for (size_t part; left; left -= part) {
        part = (left - 1) % PART_BITS + 1;
        PRINT(writer, "%zu'h", part);
        write_digits(writer, wire->driver, left - part, part);
        PRINT(writer, "%s", left > part ? ", " : wire->width > PART_BITS ? "}" : "");
    }
}

static const char *name_of(struct wire *wire) {
    if (!wire)
        return "1'b0";
    wire->is_named = true;
    return wire->name;
}

static void write_value(struct writer *writer, struct wire *wire) {
    if (!wire)
        PRINT(writer, "1'b0");
    else if (vgk_gate_is(wire->driver, "posedge negedge"))
        refuse(writer, "GHDL found a clock edge that does not belong to a register",
               "make `if rising_edge(clk)` the outermost test of its process, after any reset");
    else if (wire->width <= 64 && vgk_gate_is(wire->driver, constants))
        write_constant(writer, wire);
    else
        PRINT(writer, "%s", name_of(wire));
}

static void write_edge(struct writer *writer, struct wire *wire) {
    bool is_edge = wire && vgk_gate_is(wire->driver, "posedge negedge");
    PRINT(writer, "%s %s", is_edge ? wire->driver->kind : "posedge",
          name_of(is_edge ? input_of(wire->driver, 0) : wire));
}

/* Returns what follows the tag. */
static const char *write_tag(struct writer *writer, const struct gate *gate, const char *tag) {
    bool numbered = *tag >= '0' && *tag <= '9';
    size_t index = (size_t)(tag[!numbered] - '0');
    struct wire *input = input_of(gate, index);
    switch (numbered ? 'v' : *tag) {
    case 'v':
        write_value(writer, input);
        return tag + 1;
    case 's':
        PRINT(writer, "$signed(");
        write_value(writer, input);
        PRINT(writer, ")");
        return tag + 2;
    case 'e':
        write_edge(writer, input);
        return tag + 2;
    case 'n':
        PRINT(writer, "%s", name_of(input));
        return tag + 2;
    case 'p':
        PRINT(writer, "%d", (int32_t)number_of(gate, index));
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

static void write_form(struct writer *writer, const struct gate *gate, const char *form) {
    while (*form) {
        size_t plain = strcspn(form, "@");
        vgk_text_add(&writer->design->arena, writer->text, form, plain);
        form = form[plain] ? write_tag(writer, gate, form + plain + 1) : form + plain;
    }
}

static void write_concatenation(struct writer *writer, const struct gate *gate) {
    PRINT(writer, "  assign %s = {1'b0", writer->output->name);
    EACH (input, gate->inputs) {
        if (input->wire && input->wire->width) {
            PRINT(writer, ",%s", (input - gate->inputs.items) % 16 == 15 ? "\n    " : " ");
            write_value(writer, input->wire);
        }
    }
    PRINT(writer, "};\n");
}

typedef LIST(const struct wire *) wire_list;

/* The wires that a tree of such gates joins, from left to right. */
static wire_list leaves_of(struct arena *arena, const struct wire *root, const char *kinds) {
    wire_list leaves = {0}, waiting = {0};
    PUSH(arena, waiting, root);
    while (waiting.count) {
        const struct wire *wire = waiting.items[--waiting.count];
        if (wire && !vgk_gate_is(wire->driver, kinds))
            PUSH(arena, leaves, wire);
        for (size_t i = wire && vgk_gate_is(wire->driver, kinds) ? wire->driver->inputs.count : 0;
             i--;)
            PUSH(arena, waiting, input_of(wire->driver, i));
    }
    return leaves;
}

/* The one wire that all choices compare with constants, or NULL. */
static struct wire *case_subject(struct arena *arena, wire_list choices) {
    struct wire *subject = NULL;
    EACH (choice, choices) {
        wire_list tests = leaves_of(arena, *choice, "or");
        EACH (test, tests) {
            const struct gate *equal = (*test)->driver;
            if (!vgk_gate_is(equal, "eq") || !vgk_gate_is(vgk_gate_source(equal, 1), constants) ||
                (subject && subject != input_of(equal, 0)))
                return NULL;
            subject = input_of(equal, 0);
        }
    }
    return subject;
}

/* A case statement has become a comparison for each choice. As a case again, a sprite of a thousand
 * choices costs the simulator one look-up. The first value goes with the lowest bit. */
static void write_case(struct writer *writer, const struct gate *gate) {
    struct arena *arena = &writer->design->arena;
    wire_list choices = leaves_of(arena, input_of(gate, 0), "concat2 concat3 concat4 concatn");
    size_t count = gate->inputs.count - 2;
    struct wire *subject = choices.count == count ? case_subject(arena, choices) : NULL;
    PRINT(writer, "  always @* case (%s)\n", subject ? name_of(subject) : "1'b1");
    for (size_t i = 0; i < count; i++) {
        wire_list tests = leaves_of(arena, subject ? choices.items[i] : NULL, "or");
        EACH (test, tests)
            write_form(writer, (*test)->driver, test == tests.items ? "    @1" : ", @1");
        if (!subject)
            PRINT(writer, "    %s[%zu]", name_of(input_of(gate, 0)), count - 1 - i);
        write_form(writer, gate, ": @o = ");
        write_value(writer, input_of(gate, count + 1 - i));
        PRINT(writer, ";\n");
    }
    write_form(writer, gate, "    default: @o = @1;\n  endcase\n");
}

/* A memory and its ports form a ring, each with the one before it as its first input. */
static const struct gate *memory_of(const struct gate *port) {
    while (vgk_gate_is(port, memory_ports))
        port = vgk_gate_source(port, 0);
    return port;
}

static int word_width(const struct gate *port) {
    return (vgk_gate_is(port, "mem_wr_sync") ? input_of(port, 4) : port->outputs.items[1].wire)
        ->width;
}

static void write_contents(struct writer *writer, const struct gate *memory) {
    const struct gate *start = vgk_gate_source(memory, 1);
    if (vgk_gate_is(start, "signal isignal"))
        start = vgk_gate_source(start, vgk_gate_is(start, "isignal"));
    text_buffer words = {0};
    struct writer file = {writer->design, &words, NULL};
    size_t width = (size_t)word_width(vgk_gate_source(memory, 0));
    for (size_t bit = 0; bit < (size_t)writer->output->width; bit += width) {
        write_digits(&file, start ? start : &(struct gate){.kind = "const_0"}, bit, width);
        vgk_text_add(&writer->design->arena, &words, "\n", 1);
    }
    PRINT(writer, "  initial $readmemh(\"%s\", %s);\n",
          vgk_data_add(writer->design, writer->design->top->source, words.items, words.count),
          writer->output->name);
}

/* A read that comes after a write on the same edge gets the new word. */
static void write_memory_port(struct writer *writer, const struct gate *port) {
    writer->output = memory_of(port)->outputs.items[0].wire;
    if (vgk_gate_is(port, "mem_wr_sync")) {
        write_form(writer, port, "  always @(@e2) if (@3) @o[@1] <= @4;\n");
        return;
    }
    bool clocked = vgk_gate_is(port, "mem_rd_sync");
    write_form(writer, port, clocked ? "  always @(@e2) if (@3) " : "  assign ");
    PRINT(writer, "%s %s ", port->outputs.items[1].wire->name, clocked ? "<=" : "=");
    for (const struct gate *before = vgk_gate_source(port, 0);
         clocked && vgk_gate_is(before, memory_ports); before = vgk_gate_source(before, 0)) {
        if (vgk_gate_is(before, "mem_wr_sync") && input_of(before, 2) == input_of(port, 2)) {
            write_form(writer, port, "@1 == ");
            write_form(writer, before, "@1 && @3 ? @4 : ");
        }
    }
    write_form(writer, port, "@o[@1];\n");
}

static void write_by_form(struct writer *writer, const struct gate *gate) {
    for (size_t i = 0; i < VGK_COUNT(gate_forms); i++) {
        if (!vgk_gate_is(gate, gate_forms[i].kinds))
            continue;
        bool is_value = !strstr(gate_forms[i].verilog, "@o");
        write_form(writer, gate, is_value ? "  assign @o = " : "  ");
        write_form(writer, gate, gate_forms[i].verilog);
        write_form(writer, gate, is_value ? ";\n" : "\n");
        return;
    }
    refuse(writer,
           vgk_arena_format(&writer->design->arena, "GHDL made a gate of the unknown kind %s",
                            gate->kind),
           "simulate it with a testbench, and give the waveform to vgakit check");
}

void vgk_gate_write(struct design *design, const struct gate *gate, text_buffer *text) {
    struct writer writer = {design, text, gate->outputs.items[0].wire};
    if (vgk_gate_is(gate, "memory memory_init"))
        write_contents(&writer, gate);
    else if (vgk_gate_is(gate, memory_ports))
        write_memory_port(&writer, gate);
    else if (vgk_gate_is(gate, constants) || vgk_gate_is(gate, "posedge negedge") ||
             !writer.output->width)
        return;
    else if (vgk_gate_is(gate, "concat2 concat3 concat4 concatn"))
        write_concatenation(&writer, gate);
    else if (vgk_gate_is(gate, "pmux"))
        write_case(&writer, gate);
    else if (vgk_gate_is(gate, "isignal ioutput"))
        write_form(&writer, gate,
                   input_of(gate, 0) ? "  assign @o = @0;\n" : "  assign @o = @1;\n");
    else if (vgk_gate_is(gate, "extract") && writer.output->width == 1)
        write_form(&writer, gate, "  assign @o = @n0[@p0];\n");
    else
        write_by_form(&writer, gate);

    if (vgk_gate_is(gate, "inout iinout"))
        PRINT(&writer, "  assign %s = %s;\n", gate->outputs.items[1].wire->name,
              writer.output->name);
    for (const struct gate *other = gate;
         vgk_gate_is(other, "mdff midff") && (other = vgk_gate_source(other, 2));)
        write_form(&writer, other, "  always @(@e0) @o <= @1;\n");
}

static void declare_register(struct writer *writer, const struct gate *gate) {
    const struct wire *start =
        vgk_gate_is(gate, "idff iadff midff") ? input_of(gate, gate->inputs.count - 1) : NULL;
    PRINT(writer, "  reg [%d:0] %s = ", writer->output->width - 1, writer->output->name);
    if (start && vgk_gate_is(start->driver, constants))
        write_constant(writer, start);
    else
        PRINT(writer, "0");
    PRINT(writer, ";\n");
}

void vgk_gate_declare(struct design *design, const struct gate *gate, text_buffer *text) {
    struct writer writer = {design, text, NULL};
    for (size_t i = vgk_gate_is(gate, memory_ports); i < gate->outputs.count; i++) {
        const struct wire *wire = writer.output = gate->outputs.items[i].wire;
        int top_bit = wire->width ? wire->width - 1 : 0;
        if (vgk_gate_is(gate, "memory memory_init")) {
            int width = word_width(vgk_gate_source(gate, 0));
            PRINT(&writer, "  reg [%d:0] %s [0:%d];\n", width - 1, wire->name, top_bit / width);
        } else if (vgk_gate_is(gate, registers) || vgk_gate_is(gate, "mem_rd_sync dlatch")) {
            declare_register(&writer, gate);
        } else if (vgk_gate_is(gate, constants) && wire->is_named) {
            PRINT(&writer, "  wire [%d:0] %s = ", top_bit, wire->name);
            write_constant(&writer, wire);
            PRINT(&writer, ";\n");
        } else if (!vgk_gate_is(gate, constants)) {
            PRINT(&writer, "  %s [%d:0] %s;\n",
                  vgk_gate_is(gate, "pmux dyn_insert dyn_insert_en") ? "reg" : "wire", top_bit,
                  wire->name);
        }
    }
}
