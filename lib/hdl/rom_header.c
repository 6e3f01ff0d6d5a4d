#include "hdl/rom_header.h"
#include "hdl/rom_fields.h"
#include "rom/listing.h"

static const char rom_h_in[] = {
#embed "templates/rom.h.in" suffix(, 0)
};

enum { LINE_COLUMNS = 96 };

/* Names in the C library that a picture or a table is likely to have. SIZE_WIDTH is a macro. */
static const char *const taken[] = {
    "size", "clock", "time",  "index", "log",   "exp",   "pow",  "sqrt",   "sin",  "cos",
    "tan",  "atan",  "ceil",  "floor", "round", "gamma", "rand", "random", "free", "pipe",
    "link", "pause", "sleep", "read",  "write", "alarm", "kill", "y0",     "y1",   nullptr};

void vgk_rom_header_write(FILE *file, const struct vgk_memory *memory, const char *path) {
    const struct vgk_words *words = &memory->words;
    size_t stride = vgk_words_stride(words);
    const struct vgk_words bytes = {words->depth * stride, 8, words->bytes};
    bool in_bytes = words->width > 64;
    const struct vgk_listing listing = {
        .words = in_bytes ? &bytes : words,
        .lead = "0x",
        .per_line =
            in_bytes ? stride : vgk_listing_per_line(4 + (words->width + 3) / 4, LINE_COLUMNS),
        .entry_break = ", ",
        .line_break = in_bytes ? "},\n    {" : ",\n    ",
    };
    int type_bits = 8;
    while (type_bits < words->width)
        type_bits *= 2;
    struct vgk_fields fields = {};
    char comment[VGK_COMMENT_BYTES];
    vgk_fields_memory(&fields, memory, comment);
    vgk_fields_name(&fields, path, "rom", taken);
    vgk_fields_number(&fields, "type_bits", type_bits);
    vgk_fields_number(&fields, "word_bytes", in_bytes ? (int64_t)stride : 0);
    vgk_fields_add(&fields, VGK_WRITER("words", vgk_listing_write, &listing));
    vgk_template_write(file, rom_h_in, fields.list);
}
