#include "art/art_args.h"
#include <string.h>
#include <vgakit/palette_file.h>
#include <vgakit/path.h>

const struct cli_option art_memory_options[] = {
    {"size", "WxH", "the size of the picture in a memory file"},
    {"width", "BITS", "the width of a memory file's words"},
    {"input-radix", "hex|bin", "for a memory file whose digits could be either"},
    {"json", nullptr, "print the summary as JSON"},
    {"quiet", nullptr, "print no summary"},
    {},
};

bool art_size(const struct cli_args *args, const char *name, struct vgk_size *size,
              struct vgk_error *error) {
    const char *text = cli_text(args, name);
    return !text || vgk_size_parse(text, size, error) || vgk_fail_at(error, "--%s", name);
}

static bool read_color(const struct cli_args *args, const char *name, vgk_argb *color,
                       struct vgk_error *error) {
    const char *text = cli_text(args, name);
    return !text || vgk_color_parse(text, color, error) || vgk_fail_at(error, "--%s", name);
}

bool art_read_palette(const struct cli_args *args, const char *path, struct art_args *art,
                      struct vgk_error *error) {
    art->palette_format = art->color;
    return vgk_outputs_protect(args->outputs, path, error) &&
           vgk_palette_read(path, &art->palette_format, &art->palette, error);
}

bool art_read_args(const struct cli_args *args, struct art_args *art, struct vgk_error *error) {
    const char *color = cli_text(args, "color"), *palette = cli_text(args, "palette");
    int radix_choice = -1;
    if (color && !vgk_color_format_parse(color, &art->color, error))
        return vgk_fail_at(error, "--color");
    bool read = art_size(args, "size", &art->size, error) &&
                art_size(args, "tile", &art->tile, error) &&
                read_color(args, "key", &art->key, error) &&
                read_color(args, "background", &art->background, error) &&
                cli_int(args, "colors", 2, VGK_PALETTE_MAX_COLORS, &art->colors, error) &&
                cli_int(args, "pack", 1, VGK_WORDS_MAX_WIDTH, &art->pack_bits, error) &&
                cli_int(args, "width", 1, VGK_WORDS_MAX_WIDTH, &art->width, error) &&
                cli_choice(args, "input-radix", &radix_choice, error);
    art->radix = radix_choice < 0 ? 0 : radix_choice == 0 ? 16 : 2;
    return read && (!palette || art_read_palette(args, palette, art, error));
}

static int index_count(const struct art_args *art) {
    return art->colors ? art->colors : art->palette.count == 1 ? 2 : art->palette.count;
}

static int likely_width(const struct art_args *art) {
    if (art->pack_bits)
        return art->pack_bits;
    if (index_count(art))
        return vgk_address_bits((uint64_t)index_count(art));
    if (art->color.kind == VGK_COLOR_MASK)
        return art->tile.width ? art->tile.width : art->size.width;
    return art->color.bits;
}

bool art_parse_memory(const struct art_args *art, const char *path, struct vgk_bytes bytes,
                      struct vgk_memory *memory, struct vgk_error *error) {
    struct vgk_memory_desc desc = {art->radix, art->width, likely_width(art)};
    if (vgk_memory_parse(path, bytes.data, bytes.size, &desc, memory, error))
        return true;
    if (art->color.kind != VGK_COLOR_MASK || desc.radix)
        return false;
    desc.radix = 2; /* rows of only 0 and 1 are a mask's bits */
    return art_parse_again(path, bytes, &desc, memory, error);
}

bool art_parse_again(const char *path, struct vgk_bytes bytes, const struct vgk_memory_desc *desc,
                     struct vgk_memory *memory, struct vgk_error *error) {
    struct vgk_error second;
    if (vgk_error_is_memory(error))
        return false;
    return vgk_memory_parse(path, bytes.data, bytes.size, desc, memory, &second) ||
           (vgk_error_is_memory(&second) && vgk_fail_memory(error));
}

static void describe_key(const struct art_args *art, struct vgk_layout *layout) {
    if (art->key && !layout->colors && layout->color.kind) {
        layout->has_key = true;
        layout->key = vgk_color_encode(&layout->color, art->key, false);
    }
    uint32_t key = vgk_color_encode(&layout->color, art->key, false);
    for (int i = art->palette.count - 1; i >= 0; i--) {
        vgk_argb entry = art->palette.colors[i];
        if (entry >> 24 == 0 ||
            (art->key && vgk_color_encode(&layout->color, entry, false) == key)) {
            layout->has_key = true;
            layout->key = (uint32_t)i;
        }
    }
}

void art_describe(const struct art_args *art, struct vgk_layout *layout) {
    if (art->size.width)
        layout->size = art->size;
    if (art->tile.width)
        layout->tile = art->tile;
    if (art->color.kind)
        layout->color = art->color;
    else if (!layout->color.kind && art->palette.count)
        layout->color = art->palette_format;
    if (art->colors || !layout->colors)
        layout->colors = index_count(art);
    layout->packed |= art->pack_bits != 0;
    describe_key(art, layout);
}

void art_path_beside(char beside[ART_PATH_BYTES], const char *path, const char *suffix,
                     const char *extension) {
    const char *own = vgk_path_extension(path);
    int stem = (int)(own - path) - (*own != '\0');
    extension = extension ? extension : own;
    snprintf(beside, ART_PATH_BYTES, "%.*s%s%s%s", stem, path, suffix, *extension ? "." : "",
             extension);
}

bool art_find_beside(char found[ART_PATH_BYTES], const char *path, const char *part) {
    char suffix[16];
    snprintf(suffix, sizeof suffix, "_%s", part);
    art_path_beside(found, path, suffix, nullptr);
    if (vgk_os_exists(found))
        return true;
    snprintf(found, ART_PATH_BYTES, "%.*s%s.%s", (int)(vgk_path_name(path) - path), path, part,
             vgk_path_extension(path));
    return strcmp(part, "palette") == 0 && strcmp(found, path) != 0 && vgk_os_exists(found);
}
