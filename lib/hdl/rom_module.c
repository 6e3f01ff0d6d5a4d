/* ROMs and sprites in Verilog, SystemVerilog and VHDL. */
#include "hdl/rom_fields.h"
#include "hdl/rom_header.h"
#include "rom/comment.h"
#include "rom/listing.h"
#include <string.h>
#include <vgakit/path.h>

static const char rom_v_in[] = {
#embed "templates/rom.v.in" suffix(, 0)
};
static const char rom_vhd_in[] = {
#embed "templates/rom.vhd.in" suffix(, 0)
};
static const char rom_storage_v_in[] = {
#embed "templates/rom_storage.v.in" suffix(, 0)
};
static const char rom_storage_vhd_in[] = {
#embed "templates/rom_storage.vhd.in" suffix(, 0)
};
static const char sprite_v_in[] = {
#embed "templates/sprite.v.in" suffix(, 0)
};
static const char sprite_vhd_in[] = {
#embed "templates/sprite.vhd.in" suffix(, 0)
};

/* Yosys and Verilator slow down badly on one long initial block. */
enum { BLOCK_WORDS = 64, LINE_COLUMNS = 92, TEXT_BYTES = 48 };

/* The names that the templates declare. */
#define COMMON_NAMES                                                                               \
    "clk", "mem_file", "store", "stored_word_at", "wanted_addr", "word_type", "words_type",        \
        "loaded_words", "words_file", "words_line", "digit_text", "digit_value", "digit_bits",     \
        "all_words", "line_index", "digit_index"
static const char *const rom_names[] = {COMMON_NAMES, "addr", "data", nullptr};
static const char *const sprite_names[] = {COMMON_NAMES, VGK_SPRITE_NAMES, nullptr};

/* A listing with the texts that it points to. */
struct table {
    struct vgk_listing listing;
    char middle[TEXT_BYTES];
};

struct module {
    const struct vgk_rom_module_desc *desc;
    bool vhdl;
    struct vgk_fields fields;
    struct table words, palette;
};

/* VHDL-93 has hex literals only for whole digits. */
static void start_table(struct table *table, const struct vgk_words *words, bool vhdl,
                        const char *before) {
    bool binary = vhdl && words->width % 4 != 0;
    if (vhdl)
        snprintf(table->middle, TEXT_BYTES, "%s%s\"", before, binary ? "" : "x");
    else
        snprintf(table->middle, TEXT_BYTES, "%s%d'h", before, words->width);
    table->listing =
        (struct vgk_listing){.words = words, .middle = table->middle, .binary = binary};
}

static void list_cases(struct table *table, const struct vgk_words *words, bool vhdl,
                       const char *function) {
    char before[TEXT_BYTES];
    snprintf(before, sizeof before, vhdl ? " => return " : ": %s = ", function);
    start_table(table, words, vhdl, before);
    table->listing.lead = vhdl ? "            when " : "            ";
    table->listing.trail = vhdl ? "\";" : ";";
    table->listing.entry_break = "\n";
}

static void list_assignments(struct table *table, const struct vgk_words *words) {
    start_table(table, words, false, "] = ");
    table->listing.lead = "store[";
    table->listing.trail = ";";
    table->listing.per_line = vgk_listing_per_line(19 + (words->width + 3) / 4, LINE_COLUMNS);
    table->listing.per_block = BLOCK_WORDS;
    table->listing.entry_break = " ";
    table->listing.line_break = "\n        ";
    table->listing.block_break = "\n    end\n    initial begin\n        ";
}

/* An aggregate of one element has to name its place. */
static void list_aggregate(struct table *table, const struct vgk_words *words) {
    start_table(table, words, true, words->depth == 1 ? "0 => " : "");
    int digits = table->listing.binary ? words->width : words->width / 4;
    table->listing.lead = table->middle;
    table->listing.middle = nullptr;
    table->listing.trail = "\",";
    table->listing.last_trail = "\"";
    table->listing.per_line = vgk_listing_per_line(5 + digits, LINE_COLUMNS);
    table->listing.entry_break = " ";
    table->listing.line_break = "\n        ";
}

/* As a string literal. Tools find the file by its bare name, and no folder gets into the text. */
static void write_load_name(FILE *file, const void *data) {
    const struct module *module = data;
    fputc('"', file);
    for (const char *at = vgk_path_name(module->desc->load_path); *at; at++) {
        unsigned char c = (unsigned char)*at;
        if (c >= ' ' && c <= '~' && !strchr("\"\\`", c))
            fputc(c, file);
        else
            fprintf(file, module->vhdl ? "\" & character'val(%u) & \"" : "\\%03o", c);
    }
    fputc('"', file);
}

static void write_storage(FILE *file, const void *data) {
    const struct module *module = data;
    vgk_template_write(file, module->vhdl ? rom_storage_vhd_in : rom_storage_v_in,
                       module->fields.list);
}

static void add_storage(struct module *module, const struct vgk_words *words) {
    const struct vgk_rom_module_desc *desc = module->desc;
    struct vgk_fields *fields = &module->fields;
    if (desc->logic)
        list_cases(&module->words, words, module->vhdl, "stored_word_at");
    else if (module->vhdl)
        list_aggregate(&module->words, words);
    else
        list_assignments(&module->words, words);
    vgk_fields_add(fields, VGK_WRITER("storage", write_storage, module));
    vgk_fields_add(fields, VGK_WRITER("words", vgk_listing_write, &module->words.listing));
    vgk_fields_add(fields, VGK_WRITER("load_name", write_load_name, module));
    vgk_fields_number(fields, "loads", desc->load_path != nullptr);
    vgk_fields_number(fields, "binary", desc->load_binary);
    vgk_fields_text(fields, "radix", desc->load_binary ? "b" : "h");
    int digits = desc->load_binary ? words->width : (words->width + 3) / 4;
    vgk_fields_number(fields, "digits", digits);
    vgk_fields_number(fields, "last_digit", digits - 1);
    vgk_fields_number(fields, "digit_bits", desc->load_binary ? 1 : 4);
    vgk_fields_number(fields, "last_addr", (int64_t)words->depth - 1);
    vgk_fields_number(fields, "addr_top", vgk_address_bits(words->depth) - 1);
    vgk_fields_number(fields, "word_top", words->width - 1);
    vgk_fields_number(fields, "spare_addresses",
                      words->depth >> vgk_address_bits(words->depth) == 0);
}

static void add_dialect(struct vgk_fields *fields, const struct vgk_rom_module_desc *desc) {
    bool sv = desc->language == VGK_ROM_SYSTEMVERILOG;
    vgk_fields_text(fields, "wire", sv ? "logic" : "wire");
    vgk_fields_text(fields, "reg", sv ? "logic" : "reg");
    vgk_fields_text(fields, "port_reg", sv ? "logic" : "reg ");
    vgk_fields_text(fields, "sv_logic", sv ? "logic " : "");
    vgk_fields_text(fields, "always_ff", sv ? "always_ff" : "always");
    vgk_fields_number(fields, "logic", desc->logic);
    vgk_fields_number(fields, "clocked", !desc->logic);
    vgk_fields_text(fields, "deeper", desc->logic ? "" : "    ");
    vgk_fields_text(fields, "read", desc->logic ? "stored_word_at" : "store");
}

/* Verilator warns of a module whose file has another name. */
static void add_name(struct vgk_fields *fields, const struct vgk_rom_module_desc *desc) {
    const char *name = fields->texts[fields->count],
               *file = vgk_path_name(desc->path ? desc->path : "-");
    vgk_fields_name(fields, desc->path, desc->sprite ? "sprite" : "rom",
                    desc->sprite ? sprite_names : rom_names);
    size_t size = strlen(name);
    vgk_fields_number(fields, "renamed",
                      strcspn(file, ".") != size || strncmp(file, name, size) != 0);
}

static bool check_desc(const struct vgk_rom_module_desc *desc, struct vgk_error *error) {
    if (desc->logic && desc->load_path) {
        vgk_fail(error, "plain logic has no memory to load");
        return vgk_hint(error, "give --logic or --readmem");
    }
    if (desc->rotate && !desc->sprite) {
        vgk_fail(error, "only a sprite module rotates");
        return vgk_hint(error, "add --sprite");
    }
    return true;
}

static bool add_sprite(struct module *module, const struct vgk_memory *memory,
                       struct vgk_error *error) {
    if (!vgk_fields_sprite(&module->fields, memory, module->desc, error))
        return false;
    if (memory->layout.colors) {
        list_cases(&module->palette, &module->desc->palette->words, module->vhdl, "palette_color");
        vgk_fields_add(&module->fields,
                       VGK_WRITER("palette", vgk_listing_write, &module->palette.listing));
    }
    return true;
}

bool vgk_rom_module_write(FILE *file, const struct vgk_memory *memory,
                          const struct vgk_rom_module_desc *desc, struct vgk_error *error) {
    if (desc->language == VGK_ROM_C) {
        vgk_rom_header_write(file, memory, desc->path);
        return true;
    }
    struct module module = {.desc = desc, .vhdl = desc->language == VGK_ROM_VHDL};
    if (!check_desc(desc, error) || (desc->sprite && !add_sprite(&module, memory, error)))
        return false;
    char comment[VGK_COMMENT_BYTES];
    vgk_fields_memory(&module.fields, memory, comment);
    add_name(&module.fields, desc);
    add_dialect(&module.fields, desc);
    add_storage(&module, &memory->words);
    const char *verilog = desc->sprite ? sprite_v_in : rom_v_in;
    const char *vhdl = desc->sprite ? sprite_vhd_in : rom_vhd_in;
    vgk_template_write(file, module.vhdl ? vhdl : verilog, module.fields.list);
    return true;
}
