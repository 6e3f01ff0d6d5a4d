#include "art/art_args.h"
#include "art/rom_summary.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/palette_file.h>
#include <vgakit/path.h>
#include <vgakit/png_file.h>

static const struct cli_option options[] = {
    {"output", "FILE",
     "write .mem, .coe, .mif, .hex, .mi, .bin, .v, .sv, .vhd or .h; may repeat; {} is each input's "
     "name"},
    {"to", "FORMAT", "the format for '-', such as mem"},
    {"radix", "hex|bin", "the digits of a .mem (default: hex)"},
    {"color", "FORMAT",
     "rgb444 (the default), any rgbRGB or bgrBGR, argb1555, gray1 to gray8, or mask"},
    {"truncate", nullptr, "drop a channel's low bits, and do not round"},
    {"dither", "floyd|ordered|none", "Floyd-Steinberg, or a fixed pattern that suits animation"},
    {"key", "COLOR",
     "the color that stands for transparent pixels (default: magenta if it is free)"},
    {"background", "COLOR", "lay the picture over this color"},
    {"mask-from", "alpha|luma",
     "set a mask's bits where pixels are opaque, or where they are bright"},
    {"invert", nullptr, "invert a mask"},
    {"colors", "N", "write indexes into a palette of 2 to 256 colors, which all inputs share"},
    {"palette", "FILE", "use this palette: PNG, GIMP .gpl, a list of hex colors or a memory file"},
    {"pack", "BITS", "put several pixels in a word of this width, the first in the low bits"},
    {"crop", "WxH+X+Y", "keep this part of the picture"},
    {"resize", "WxH", "scale it, after any crop; '160x' or 'x120' keeps the proportions"},
    {"filter", "area|nearest", "how to shrink: average the pixels (the default), or pick one"},
    {"tile", "WxH", "cut a sheet into tiles or frames, and store them one after another"},
    {"dedupe", nullptr, "drop repeated tiles, and write a tile map"},
    {"flips", nullptr, "drop mirrored tiles too"},
    {"sprite", nullptr, "modules take x, y and a sheet's frame, and give color and opaque"},
    {"rotate", nullptr, "a square sprite also takes orient: quarter turns counter-clockwise"},
    {"readmem", nullptr, "modules load a .mem file, and do not hold the words"},
    {"logic", nullptr, "modules are plain logic with no clock, for an ASIC"},
    {"board", "NAME", "say whether it fits this board's block RAM, and what would make it fit"},
    {},
};

struct job {
    const struct cli_args *args;
    struct art_args art;
    struct vgk_rom_desc desc;
    const struct vgk_board *board;
    struct rom_outputs outputs;
    struct vgk_picture *pictures; /* of all inputs where they share a palette, else of one */
    struct vgk_rom *roms;
};

/* "160x120", or "160x", "160" and "x120" for a side that keeps the proportions. */
static bool read_resize(const char *text, struct vgk_size *size, struct vgk_error *error) {
    char both[64];
    size_t digits = strspn(text, "0123456789");
    bool no_height = !text[digits] || !text[digits + 1];
    snprintf(both, sizeof both, "%s%s%s", digits ? "" : "1", text,
             !text[digits] ? "x1"
             : no_height   ? "1"
                           : "");
    if (!*text || (!digits && no_height) || !vgk_size_parse(both, size, error)) {
        vgk_fail(error, "--resize: '%s' is not a size", text);
        return vgk_hint(error, "write 160x120, or 160x or x120 to keep the proportions");
    }
    *size = (struct vgk_size){digits ? size->width : 0, no_height ? 0 : size->height};
    return true;
}

static bool read_desc(struct job *job, struct vgk_error *error) {
    static const enum vgk_dither dithers[] = {VGK_DITHER_FLOYD_STEINBERG, VGK_DITHER_ORDERED,
                                              VGK_DITHER_NONE};
    const struct cli_args *args = job->args;
    const struct art_args *art = &job->art;
    const char *crop = cli_text(args, "crop"), *resize = cli_text(args, "resize");
    int dither = 2, mask_from = -1, filter = 0;
    if (!cli_choice(args, "dither", &dither, error) ||
        !cli_choice(args, "filter", &filter, error) ||
        !cli_choice(args, "mask-from", &mask_from, error))
        return false;
    job->desc = (struct vgk_rom_desc){
        .key = art->key,
        .filter = (enum vgk_filter)filter,
        .background = art->background,
        .color = art->color,
        .truncate = cli_has(args, "truncate"),
        .dither = dithers[dither],
        .mask_rule = (enum vgk_mask_rule)(VGK_MASK_ALPHA + mask_from),
        .invert = cli_has(args, "invert"),
        .colors = art->colors,
        .palette = art->palette.count ? &art->palette : nullptr,
        .tile = art->tile,
        .dedupe = cli_has(args, "dedupe"),
        .flips = cli_has(args, "flips"),
        .pack_bits = art->pack_bits,
    };
    if (crop && !vgk_region_parse(crop, &job->desc.crop, error))
        return vgk_fail_at(error, "--crop");
    return !resize || read_resize(resize, &job->desc.resize, error);
}

/* The first of these options that was given, or nullptr. The list ends with nullptr. */
static const char *first_given(const struct cli_args *args, const char *const *names) {
    while (*names && !cli_has(args, *names))
        names++;
    return *names;
}

static bool read_picture(const struct job *job, struct vgk_bytes bytes, struct vgk_picture *picture,
                         struct vgk_error *error) {
    const char *option = first_given(job->args, (const char *const[]){"size", "width", nullptr});
    if (option) {
        vgk_fail(error, "%s: --%s describes a memory file, and this is a picture", picture->name,
                 option);
        return vgk_hint(error, "a picture takes %s",
                        *option == 's' ? "--resize or --crop" : "--pack");
    }
    bool wants_indexes = job->desc.colors && !job->desc.palette;
    return vgk_png_decode(bytes.data, bytes.size, &picture->image,
                          wants_indexes ? &picture->palette : nullptr, error) ||
           vgk_fail_at(error, "%s", picture->name);
}

/* Options may describe a memory's words, but none changes them. */
static bool check_unchanged(const struct job *job, const char *path, const struct vgk_layout *own,
                            struct vgk_error *error) {
    const struct art_args *art = &job->art;
    const char *option = first_given(
        job->args, (const char *const[]){"truncate", "dither", "background", "mask-from", "invert",
                                         "crop", "resize", "dedupe", "flips", nullptr});
    if (art->colors && art->colors != own->colors && !art->palette.count)
        option = "colors";
    if (own->color.kind && art->color.kind && strcmp(own->color.name, art->color.name) != 0)
        option = "color";
    if (own->color.kind && art->pack_bits && !own->packed)
        option = "pack";
    if (own->color.kind && art->tile.width && memcmp(&own->tile, &art->tile, sizeof own->tile) != 0)
        option = "tile";
    if (!option)
        return true;
    vgk_fail(error, "%s: a memory file's words pass through unchanged, so --%s cannot apply", path,
             option);
    return vgk_hint(error, "make a picture of it with 'vgakit preview', and convert that");
}

static bool read_memory(const struct job *job, const char *path, struct vgk_bytes bytes,
                        struct vgk_rom *rom, struct vgk_error *error) {
    struct art_args art = job->art;
    struct vgk_layout *layout = &rom->pixels.layout;
    char found[ART_PATH_BYTES];
    if (!art_parse_memory(&art, path, bytes, &rom->pixels, error) ||
        !check_unchanged(job, path, layout, error))
        return false;
    if (layout->colors && !art.palette.count && cli_has(job->args, "sprite") &&
        art_find_beside(found, path, "palette")) {
        art.color = layout->color;
        if (!art_read_palette(job->args, found, &art, error))
            return false;
    }
    art_describe(&art, layout);
    if (layout->size.width && !layout->color.kind && !layout->is_map &&
        rom->pixels.words.width == 12)
        vgk_color_format_parse("rgb444", &layout->color, error);
    if (art.size.width && !vgk_layout_check(layout, &rom->pixels.words, error))
        return vgk_fail_at(error, "%s", path);
    rom->colors_used = art.palette.count;
    return !art.palette.count || vgk_palette_to_memory(&art.palette, layout->colors, &layout->color,
                                                       0, &rom->palette, error);
}

static bool read_input(const struct job *job, size_t input, struct vgk_picture *picture,
                       struct vgk_error *error) {
    struct vgk_bytes bytes;
    picture->name = job->args->operands[input];
    if (!vgk_os_read_file(picture->name, VGK_MEMORY_FILE_MAX_BYTES, &bytes, error))
        return false;
    bool is_picture =
        vgk_png_detect(bytes.data, bytes.size) || vgk_path_has_extension(picture->name, "png");
    bool read = is_picture ? read_picture(job, bytes, picture, error)
                           : read_memory(job, picture->name, bytes, &job->roms[input], error);
    free(bytes.data);
    return read;
}

/* Keeps the sizes, for the summary. */
static void drop_words(struct vgk_memory *memory) {
    struct vgk_words sizes = {memory->words.depth, memory->words.width, nullptr};
    vgk_words_free(&memory->words);
    memory->words = sizes;
}

static bool convert_batch(struct job *job, size_t first, size_t count, struct vgk_error *error) {
    size_t pictures = 0;
    for (size_t i = 0; i < count; i++) {
        if (!read_input(job, first + i, &job->pictures[i], error))
            return false;
        pictures += job->pictures[i].image.pixels != nullptr;
    }
    if (pictures && pictures < count) {
        vgk_fail(error, "pictures and memory files cannot share a palette in one run");
        return vgk_hint(error, "convert them in two runs");
    }
    if (pictures && !vgk_rom_convert(job->pictures, count, &job->desc, job->roms + first, error))
        return false;
    for (size_t input = first; input < first + count; input++) {
        if (!rom_outputs_write(&job->outputs, input, &job->roms[input], error))
            return false;
        drop_words(&job->roms[input].pixels);
    }
    return true;
}

static bool prepare(struct job *job, struct vgk_error *error) {
    const struct cli_args *args = job->args;
    const char *board = cli_text(args, "board");
    if (!art_read_args(args, &job->art, error) || !read_desc(job, error) ||
        (board && !(job->board = vgk_board_parse(board, error))))
        return false;
    for (size_t i = 0; i < args->operand_count; i++)
        if (!vgk_outputs_protect(args->outputs, args->operands[i], error))
            return false;
    return rom_outputs_plan(&job->outputs, args, error);
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    size_t count = args->operand_count;
    size_t batch = cli_has(args, "colors") || cli_has(args, "palette") ? count : 1;
    struct job job = {.args = args,
                      .pictures = calloc(batch, sizeof *job.pictures),
                      .roms = calloc(count, sizeof *job.roms)};
    bool done = job.pictures && job.roms;
    if (!done)
        vgk_fail_memory(error);
    done = done && prepare(&job, error);
    for (size_t first = 0; done && first < count; first += batch)
        done = convert_batch(&job, first, batch, error);
    /* Where the JSON cannot be printed the run fails, so the old files must still be there. */
    bool json = cli_has(args, "json");
    done = done && (!json || rom_summary_json(&job.outputs, job.roms, job.board, error)) &&
           vgk_outputs_commit(args->outputs, error);
    if (done && !json && !cli_has(args, "quiet"))
        rom_summary_text(&job.outputs, job.roms, job.board);
    for (size_t i = 0; job.pictures && i < batch; i++)
        vgk_image_free(&job.pictures[i].image);
    for (size_t i = 0; job.roms && i < count; i++)
        vgk_rom_free(&job.roms[i]);
    rom_outputs_free(&job.outputs);
    free(job.pictures);
    free(job.roms);
    return done ? CLI_OK : CLI_FAILED;
}

const struct cli_command rom_command = {
    .name = "rom",
    .summary = "turn pictures into memory files and ROM modules",
    .usage = "FILE... [-o FILE]... [OPTION]...",
    .description =
        "Converts PNG pictures into the words of a ROM, a pixel a word and row by row, and says "
        "what they cost in block RAM. A memory file is an input too, and its words pass through "
        "unchanged.\n"
        "Beside out.mem, a palette is written as out_palette.mem and a tile map as out_map.mem. A "
        "module is named after its file. Its ports are clk, addr and data, and it answers one "
        "clock after it is asked.",
    .examples = "vgakit rom rocket.png -o rocket.mem  # rgb444, a pixel a line\n"
                "vgakit rom rocket.png --sprite --rotate -o rocket_rom.v  # a sprite that turns\n"
                "vgakit rom rocket.png --tile 8x8 --dedupe --colors 16 -o tiles.coe  # with "
                "palette and map\n"
                "vgakit rom *.png -o '{}.mem'  # many files in one run\n"
                "vgakit rom rocket.png --resize 640x --board basys3  # does it fit?\n"
                "vgakit rom rocket.mem -o rocket.mif  # from one format to another",
    .options = {options, art_memory_options},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
