/* What the writers of each kind of gate share. */
#ifndef VGAKIT_SIM_GATE_WRITER_H
#define VGAKIT_SIM_GATE_WRITER_H

#include "sim/netlist.h"

struct writer {
    struct design *design;
    text_buffer *text;
    const struct wire *output;
};

#define PRINT(writer, ...) vgk_text_print(&(writer)->design->arena, (writer)->text, __VA_ARGS__)

/* netlist_values.c */
[[noreturn]] void vgk_writer_refuse(const struct writer *writer, const char *what,
                                    const char *hint);
const char *vgk_wire_name(struct wire *wire);
void vgk_write_value(struct writer *writer, struct wire *wire);
void vgk_write_constant(struct writer *writer, const struct wire *wire);
void vgk_write_digits(struct writer *writer, const struct gate *constant, size_t offset,
                      size_t width);

/* In a form, @0 is the value of input 0, and @s0 that with a sign. @e0 is its edge, and @n0 its
 * name. @p0 is a parameter, @w0 an input's width, @o the output, and @W its width. */
void vgk_write_form(struct writer *writer, const struct gate *gate, const char *form);

/* netlist_case.c */
void vgk_write_case(struct writer *writer, const struct gate *gate);

/* netlist_memory.c */
int vgk_memory_word_width(const struct gate *port);
void vgk_write_contents(struct writer *writer, const struct gate *memory);
void vgk_write_memory_port(struct writer *writer, const struct gate *port);

#endif
