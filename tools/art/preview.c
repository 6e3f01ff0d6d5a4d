#include "art/art_args.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/png_file.h>
#include <vgakit/preview.h>

enum { MAX_SCALE = 64 };

static const struct cli_option options[] = {
    {"output", "FILE", "the PNG to write"},
    {"to", "FORMAT", "the format for '-': png"},
    {"color", "FORMAT", "the format of the pixels, or of their palette, such as rgb332"},
    {"palette", "FILE", "the pixels are indexes into this palette"},
    {"colors", "N", "the pixels are indexes into a palette of this size"},
    {"pack", "BITS", "a word of this width holds several pixels"},
    {"tile", "WxH", "the words are tiles or frames, one after another"},
    {"map", "FILE", "place the tiles by this tile map"},
    {"flips", nullptr, "the map's top two bits flip a tile"},
    {"alone", nullptr, "do not look for a palette or a map beside the file"},
    {"key", "COLOR", "pixels of this color are transparent"},
    {"background", "COLOR", "show this color behind transparent pixels"},
    {"scale", "N", "draw each pixel as a block of N by N"},
    {},
};

struct job {
    const struct cli_args *args;
    const char *path, *palette_path, *map_path;
    char found_palette[ART_PATH_BYTES], found_map[ART_PATH_BYTES];
    struct art_args art;
    struct vgk_memory memory, map;
    unsigned guessed;
    struct vgk_image image;
};

/* Words that are too wide for one pixel may hold several. */
static bool read_pixels(struct job *job, struct vgk_bytes bytes, struct vgk_error *error) {
    const struct vgk_memory_desc packed = {.radix = job->art.radix, .width = job->art.width};
    vgk_memory_free(&job->memory);
    return art_parse_memory(&job->art, job->path, bytes, &job->memory, error) ||
           (!job->art.pack_bits && job->art.color.kind != VGK_COLOR_MASK &&
            art_parse_again(job->path, bytes, &packed, &job->memory, error));
}

/* A file that says what it holds is believed. In any other, words that look like colors or like a
 * mask's rows show that a palette beside it is left from an earlier run. */
static bool may_hold_indexes(const struct job *job) {
    const struct vgk_layout *own = &job->memory.layout;
    const struct vgk_words *words = &job->memory.words;
    if (own->color.kind || own->is_map)
        return own->colors != 0;
    bool looks_packed = words->width == 32 && words->depth > 64 && job->art.color.bits != 32;
    return job->art.colors || job->art.pack_bits || words->width <= 8 || looks_packed;
}

static bool find_palette(struct job *job, struct vgk_bytes bytes, struct vgk_error *error) {
    const struct vgk_layout *own = &job->memory.layout;
    if (job->palette_path || cli_has(job->args, "alone") || !may_hold_indexes(job) ||
        job->art.color.kind == VGK_COLOR_MASK ||
        !art_find_beside(job->found_palette, job->path, "palette"))
        return true;
    job->palette_path = job->found_palette;
    job->art.color = job->art.color.kind ? job->art.color : own->color;
    return art_read_palette(job->args, job->palette_path, &job->art, error) &&
           read_pixels(job, bytes, error);
}

static bool read_memory(struct job *job, struct vgk_error *error) {
    struct vgk_bytes bytes;
    if (!vgk_os_read_file(job->path, VGK_MEMORY_FILE_MAX_BYTES, &bytes, error))
        return false;
    bool read = !vgk_png_detect(bytes.data, bytes.size);
    if (!read) {
        vgk_fail(error, "%s: this is a picture already", job->path);
        vgk_hint(error, "make a memory file of it with 'vgakit rom', and preview that");
    }
    read = read && read_pixels(job, bytes, error) && find_palette(job, bytes, error);
    free(bytes.data);
    return read;
}

/* With a map, --size is the size of the whole picture. */
static bool read_map(struct job *job, struct vgk_error *error) {
    struct vgk_size tile = job->memory.layout.tile, size = job->art.size;
    if (!vgk_outputs_protect(job->args->outputs, job->map_path, error) ||
        !vgk_memory_read(job->map_path, &(struct vgk_memory_desc){.radix = job->art.radix},
                         &job->map, error))
        return false;
    job->map.layout.is_map = true;
    job->map.layout.flips |= cli_has(job->args, "flips");
    if (size.width && tile.width)
        job->map.layout.size =
            (struct vgk_size){size.width / tile.width, size.height / tile.height};
    job->guessed |= vgk_layout_guess(&job->map);
    return true;
}

/* Tiles that have a map are stored as one column. */
static bool may_have_map(const struct job *job) {
    const struct vgk_layout *own = &job->memory.layout;
    return own->size.width ? own->size.width == own->tile.width : job->art.tile.width != 0;
}

static bool settle_layout(struct job *job, struct vgk_error *error) {
    struct vgk_layout *layout = &job->memory.layout;
    struct art_args art = job->art;
    if (!job->map_path && may_have_map(job) && !cli_has(job->args, "alone") &&
        art_find_beside(job->found_map, job->path, "map"))
        job->map_path = job->found_map;
    if (job->map_path)
        art.size = (struct vgk_size){};
    art_describe(&art, layout);
    job->guessed = vgk_layout_guess(&job->memory);
    if (job->map_path)
        job->guessed &= ~(unsigned)VGK_GUESSED_SIZE;
    return !job->map_path || read_map(job, error);
}

static bool draw(struct job *job, struct vgk_error *error) {
    struct vgk_image *image = &job->image;
    if (!vgk_preview(&job->memory, job->art.palette.count ? &job->art.palette : nullptr,
                     job->map_path ? &job->map : nullptr, image, error))
        return vgk_fail_at(error, "%s", job->path);
    if (job->art.background)
        vgk_image_blend(image, job->art.background);
    int scale = 1;
    return cli_int(job->args, "scale", 1, MAX_SCALE, &scale, error) &&
           (scale == 1 || vgk_image_resize(image, image->width * scale, image->height * scale,
                                           VGK_FILTER_NEAREST, error));
}

static bool write_pictures(const struct job *job, struct vgk_error *error) {
    const char *path;
    for (size_t i = 0; (path = cli_nth(job->args, "output", i)); i++) {
        FILE *file = vgk_outputs_open(job->args->outputs, path, error);
        if (!file || !vgk_png_write(file, &job->image, error) ||
            !vgk_outputs_close(job->args->outputs, file, error))
            return false;
    }
    return true;
}

static void print_text(const struct job *job, struct vgk_layout shown) {
    char text[VGK_LAYOUT_TEXT_BYTES];
    vgk_layout_describe(&shown, text);
    fprintf(stderr, "%s: %s\n", job->path, text);
    if (job->palette_path)
        fprintf(stderr, "  palette: %s\n", job->palette_path);
    if (job->map_path)
        fprintf(stderr, "  map: %s\n", job->map_path);
    if (job->memory.holes || job->memory.unknowns)
        fprintf(stderr, "  drawn as 0: %zu holes, and %zu words with x or z\n", job->memory.holes,
                job->memory.unknowns);
    if (shown.colors && !job->palette_path)
        cli_note("the indexes are drawn in gray; --palette gives their colors");
    if (job->guessed & VGK_GUESSED_SIZE)
        cli_note("the size is a guess; --size sets it");
    if (job->guessed & VGK_GUESSED_COLOR)
        cli_note("the color format is a guess; --color sets it");
    if (job->guessed & VGK_GUESSED_PACKING)
        cli_note("the words seem to hold several pixels each; --pack says so");
}

static bool print_summary(const struct job *job, struct vgk_error *error) {
    struct vgk_layout shown = job->memory.layout;
    if (job->map_path)
        shown.size = (struct vgk_size){job->map.layout.size.width * shown.tile.width,
                                       job->map.layout.size.height * shown.tile.height};
    if (!cli_has(job->args, "json")) {
        if (!cli_has(job->args, "quiet"))
            print_text(job, shown);
        return true;
    }
    return cli_print_json(
        json_pack("{s[ii] ss sb so so sI sI s{sb sb sb}}", "size", shown.size.width,
                  shown.size.height, "color", shown.color.name, "packed", shown.packed, "palette",
                  cli_json_text(job->palette_path), "map", cli_json_text(job->map_path), "holes",
                  (json_int_t)job->memory.holes, "unknowns", (json_int_t)job->memory.unknowns,
                  "guessed", "size", (int)(job->guessed & VGK_GUESSED_SIZE), "color",
                  (int)(job->guessed & VGK_GUESSED_COLOR), "packed",
                  (int)(job->guessed & VGK_GUESSED_PACKING)),
        error);
}

static bool claim_outputs(const struct cli_args *args, struct vgk_error *error) {
    const char *path;
    size_t format;
    if (!cli_has(args, "output") && !cli_has(args, "json")) {
        vgk_fail(error, "%s: the picture has no file to go to", args->operands[0]);
        return vgk_hint(error, "add -o picture.png");
    }
    for (size_t i = 0; (path = cli_nth(args, "output", i)); i++)
        if (!cli_output_format(args, path, (const char *const[]){"png"}, 1, &format, error) ||
            !vgk_outputs_claim(args->outputs, path, error))
            return false;
    return true;
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    struct job job = {.args = args,
                      .path = args->operands[0],
                      .palette_path = cli_text(args, "palette"),
                      .map_path = cli_text(args, "map")};
    bool done = vgk_outputs_protect(args->outputs, job.path, error) && claim_outputs(args, error) &&
                art_read_args(args, &job.art, error) && read_memory(&job, error) &&
                settle_layout(&job, error) && draw(&job, error) && write_pictures(&job, error) &&
                print_summary(&job, error) && vgk_outputs_commit(args->outputs, error);
    vgk_memory_free(&job.memory);
    vgk_memory_free(&job.map);
    vgk_image_free(&job.image);
    return done ? CLI_OK : CLI_FAILED;
}

const struct cli_command preview_command = {
    .name = "preview",
    .summary = "draw a memory file as the board will show it",
    .usage = "FILE -o PICTURE [OPTION]...",
    .description =
        "Draws a .mem, .coe, .mif, .hex, .mi or .bin file. Where neither the file nor an option "
        "gives the size or the color format, it takes the likeliest, and says so.\n"
        "For out.mem it uses the palette out_palette.mem or palette.mem, and with tiles the map "
        "out_map.mem, where they exist.",
    .examples =
        "vgakit preview rocket.coe -o back.png  # its comment gives size and color\n"
        "vgakit preview old.mem --size 64x48 --color rgb332 -o old.png  # someone else's file\n"
        "vgakit preview font.mem --color mask --tile 8x8 --scale 4 -o font.png  # a font",
    .options = {options, art_memory_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
