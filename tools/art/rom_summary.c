#include "art/rom_summary.h"
#include <vgakit/rom_cost.h>

/* The families that a summary counts for when no board is named. */
static const struct {
    const char *key, *title;
    enum vgk_ram_kind kind;
} families[] = {
    {"ice40", "iCE40", VGK_RAM_ICE40},
    {"ecp5", "ECP5", VGK_RAM_EBR},
    {"xc7", "7-series", VGK_RAM_RAMB36},
    {"m9k", "M9K", VGK_RAM_M9K},
};

static unsigned long long bits_of(const struct vgk_memory *memory) {
    return (unsigned long long)memory->words.depth * (unsigned long long)memory->words.width;
}

static const char *mask_rule_of(const struct vgk_rom *rom) {
    return !rom->mask_rule ? nullptr : rom->mask_rule == VGK_MASK_ALPHA ? "alpha" : "luma";
}

static void print_memory(FILE *stream, const char *lead, const struct vgk_memory *memory) {
    char layout[VGK_LAYOUT_TEXT_BYTES];
    vgk_layout_describe(&memory->layout, layout);
    fprintf(stream, "%s: %s; depth %zu, width %d, %llu bits\n", lead, layout, memory->words.depth,
            memory->words.width, bits_of(memory));
}

static void print_details(FILE *stream, const struct vgk_rom *rom, bool inverted) {
    const struct vgk_memory *pixels = &rom->pixels;
    if (rom->mask_rule)
        fprintf(stream, "  mask from %s: a bit is %s where the pixel is %s\n", mask_rule_of(rom),
                inverted ? "clear" : "set", rom->mask_rule == VGK_MASK_ALPHA ? "opaque" : "bright");
    if (pixels->layout.tile.width)
        fprintf(stream, "  tiles: %zu\n", vgk_layout_frame_count(&pixels->layout));
    if (rom->map.words.depth)
        print_memory(stream, "  map", &rom->map);
    if (pixels->holes)
        fprintf(stream, "  holes, now 0: %zu words\n", pixels->holes);
    if (pixels->unknowns)
        fprintf(stream, "  x or z digits, now 0: %zu words\n", pixels->unknowns);
}

static void print_blocks(FILE *stream, const struct vgk_rom *roms, size_t count) {
    fputs("block RAMs:", stream);
    for (size_t family = 0; family < VGK_COUNT(families); family++) {
        double blocks = 0;
        for (size_t i = 0; i < count; i++)
            blocks += vgk_rom_blocks(families[family].kind, &roms[i]);
        fprintf(stream, "%s %.10g %s", family ? "," : "", blocks, families[family].title);
    }
    fputc('\n', stream);
}

static void print_fit(FILE *stream, const struct vgk_board *board, const struct vgk_rom *roms,
                      size_t count) {
    if (board->ram == VGK_RAM_NONE) {
        fprintf(stream, "%s has no block RAM: %s\n", board->name,
                board->toolchain == VGK_TOOLCHAIN_PICO ? "a .h file holds the words as a C array"
                                                       : "--logic builds the ROM from gates");
        return;
    }
    struct vgk_rom_fit fit = vgk_rom_fit(board, roms, count);
    fprintf(stream, "%s %s: %.10g of its %d block RAMs (%s)\n", fit.fits ? "fits" : "does not fit",
            board->name, fit.blocks, board->ram_count, vgk_block_ram(board->ram)->name);
    for (int i = 0; i < fit.option_count; i++)
        fprintf(stream, "  with %s it would take %.10g\n", fit.options[i].text,
                fit.options[i].blocks);
}

static void print_files(FILE *stream, const struct rom_outputs *outputs) {
    enum { MOST_NAMED = 8 };
    size_t written = 0;
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->list[i].written && written++ < MOST_NAMED)
            fprintf(stream, "%s %s", written == 1 ? "wrote" : ",", outputs->list[i].path);
    if (written > MOST_NAMED)
        fprintf(stream, " and %zu more", written - MOST_NAMED);
    fputs(written ? "\n" : "wrote nothing: -o names a file to write\n", stream);
}

void rom_summary_text(const struct rom_outputs *outputs, const struct vgk_rom *roms,
                      const struct vgk_board *board) {
    /* With no file to write, the summary is the result. */
    FILE *stream = outputs->count ? stderr : stdout;
    const struct cli_args *args = outputs->args;
    for (size_t i = 0; i < args->operand_count; i++) {
        print_memory(stream, args->operands[i], &roms[i].pixels);
        print_details(stream, &roms[i], cli_has(args, "invert"));
    }
    if (roms->palette.words.depth)
        fprintf(stream, "palette: %d of %zu entries%s\n", roms->colors_used,
                roms->palette.words.depth, roms->kept_indexes ? ", in the PNG's own order" : "");
    if (board)
        print_fit(stream, board, roms, args->operand_count);
    else
        print_blocks(stream, roms, args->operand_count);
    print_files(stream, outputs);
}

static json_t *size_json(struct vgk_size size) {
    return size.width ? json_pack("[ii]", size.width, size.height) : json_null();
}

static json_t *memory_json(const struct vgk_memory *memory) {
    const struct vgk_layout *layout = &memory->layout;
    if (!memory->words.depth)
        return json_null();
    return json_pack("{so ss? sI si sI so}", "size", size_json(layout->size), "color",
                     layout->color.kind ? layout->color.name : nullptr, "depth",
                     (json_int_t)memory->words.depth, "width", memory->words.width, "bits",
                     (json_int_t)bits_of(memory), "key",
                     layout->has_key ? json_integer(layout->key) : json_null());
}

static json_t *rom_json(const char *input, const struct vgk_rom *rom) {
    const struct vgk_memory *pixels = &rom->pixels;
    json_t *blocks = json_object();
    for (size_t i = 0; i < VGK_COUNT(families); i++)
        blocks = cli_json_merge(
            blocks, json_pack("{sf}", families[i].key, vgk_rom_blocks(families[i].kind, rom)));
    json_t *object =
        cli_json_merge(json_pack("{so}", "input", cli_json_text(input)), memory_json(pixels));
    return cli_json_merge(
        object, json_pack("{so sI ss? sI sI so so}", "tile", size_json(pixels->layout.tile),
                          "tiles", (json_int_t)vgk_layout_frame_count(&pixels->layout), "mask_from",
                          mask_rule_of(rom), "holes", (json_int_t)pixels->holes, "unknowns",
                          (json_int_t)pixels->unknowns, "map", memory_json(&rom->map), "block_rams",
                          blocks));
}

static json_t *board_json(const struct vgk_board *board, const struct vgk_rom *roms, size_t count) {
    struct vgk_rom_fit fit = vgk_rom_fit(board, roms, count);
    json_t *options = json_array();
    for (int i = 0; i < fit.option_count; i++)
        options = cli_json_append(options, json_pack("{ss sf}", "options", fit.options[i].text,
                                                     "block_rams", fit.options[i].blocks));
    return json_pack("{ss sb sf si so}", "name", board->name, "fits", fit.fits, "block_rams",
                     fit.blocks, "available", board->ram_count, "would_fit", options);
}

static json_t *summary_json(const struct rom_outputs *outputs, const struct vgk_rom *roms,
                            const struct vgk_board *board) {
    const struct cli_args *args = outputs->args;
    json_t *list = json_array(), *files = json_array(), *palette = memory_json(&roms->palette);
    for (size_t i = 0; i < args->operand_count; i++)
        list = cli_json_append(list, rom_json(args->operands[i], &roms[i]));
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->list[i].written)
            files = cli_json_append(files, cli_json_text(outputs->list[i].path));
    if (roms->palette.words.depth)
        palette = cli_json_merge(palette, json_pack("{si}", "used", roms->colors_used));
    return json_pack("{so so so so}", "roms", list, "palette", palette, "board",
                     board ? board_json(board, roms, args->operand_count) : json_null(), "files",
                     files);
}

bool rom_summary_json(const struct rom_outputs *outputs, const struct vgk_rom *roms,
                      const struct vgk_board *board, struct vgk_error *error) {
    return cli_print_json(summary_json(outputs, roms, board), error);
}
