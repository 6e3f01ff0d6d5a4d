/* The steps from pictures to ROMs. */
#include "rom/indexing.h"
#include "rom/key.h"
#include "rom/pack.h"
#include "rom/reduce.h"
#include "rom/tiles.h"
#include <string.h>
#include <vgakit/palette_file.h>

constexpr uint32_t BLACK = 0xFF000000u;
constexpr uint32_t WHITE = 0xFFFFFFFFu;

static bool refuse(struct vgk_error *error, const char *cause, const char *hint) {
    vgk_fail(error, "%s", cause);
    return vgk_hint(error, "%s", hint);
}

static bool check_colors(const struct vgk_rom_desc *desc, struct vgk_error *error) {
    bool is_mask = desc->color.kind == VGK_COLOR_MASK;
    if (desc->colors < 0 || desc->colors == 1 || desc->colors > VGK_PALETTE_MAX_COLORS)
        return refuse(error, "a palette has 2 to 256 colors", "give --colors a number in between");
    if (desc->palette && desc->palette->count > desc->colors) {
        vgk_fail(error, "the palette has %d colors, which is more than %d", desc->palette->count,
                 desc->colors);
        return vgk_hint(error, "leave out --colors, or shorten the palette");
    }
    if (is_mask && (desc->colors || desc->pack_bits))
        return refuse(error, "a mask has a row in each word, and no palette",
                      "for other words of one-bit pixels, give --color gray1 --pack BITS");
    if (!is_mask && (desc->mask_rule || desc->invert))
        return refuse(error, "--mask-from and --invert are for masks", "add --color mask");
    if (desc->truncate && desc->dither)
        return refuse(error, "dithering needs the nearest levels", "leave out --truncate");
    if (desc->key && desc->background)
        return refuse(error, "a background leaves no transparent pixel for a key",
                      "give --key or --background");
    return true;
}

static bool complete_desc(struct vgk_rom_desc *desc, struct vgk_error *error) {
    if (!desc->color.kind)
        vgk_color_format_parse("rgb444", &desc->color, error);
    if (desc->palette && !desc->colors)
        desc->colors = desc->palette->count > 2 ? desc->palette->count : 2;
    desc->dedupe |= desc->flips;
    if (!check_colors(desc, error))
        return false;
    if (desc->tile.width < 0 || desc->tile.height < 0 || (desc->dedupe && !desc->tile.width))
        return refuse(error, "there are no tiles to compare", "add their size, as in --tile 8x8");
    struct vgk_layout layout = {.color = desc->color, .colors = desc->colors};
    if (desc->pack_bits && desc->pack_bits < vgk_layout_pixel_bits(&layout)) {
        vgk_fail(error, "a pixel of %d bits does not fit in a word of %d",
                 vgk_layout_pixel_bits(&layout), desc->pack_bits);
        return vgk_hint(error, "give --pack the width of a word, such as 32");
    }
    return true;
}

static bool is_opaque(const struct vgk_image *image) {
    return vgk_image_least_alpha(image) >= 128;
}

static bool resizes(const struct vgk_rom_desc *desc) {
    return desc->resize.width || desc->resize.height;
}

/* The steps between cropping and reducing. They work on the entries of a palette too. */
static bool prepare(struct vgk_image *image, const struct vgk_rom_desc *desc,
                    struct vgk_error *error) {
    size_t count = desc->key && is_opaque(image) ? vgk_image_pixel_count(image) : 0;
    for (size_t i = 0; i < count; i++)
        image->pixels[i] &= (image->pixels[i] | VGK_OPAQUE) == desc->key ? ~VGK_OPAQUE : ~0u;
    if (resizes(desc) &&
        !vgk_image_resize(image, desc->resize.width, desc->resize.height, desc->filter, error))
        return false;
    if (desc->background)
        vgk_image_blend(image, desc->background);
    return true;
}

static void look_up_colors(struct vgk_picture *picture) {
    size_t count = picture->palette.count ? vgk_image_pixel_count(&picture->image) : 0;
    for (size_t i = 0; i < count; i++)
        picture->image.pixels[i] = picture->palette.colors[picture->image.pixels[i] & 255];
}

static bool is_black_and_white(const struct vgk_image *image) {
    bool black = false, white = false;
    for (size_t i = 0; i < vgk_image_pixel_count(image); i++) {
        vgk_argb color = image->pixels[i] | VGK_OPAQUE;
        if (image->pixels[i] >> 31 == 0)
            continue;
        if (color != BLACK && color != WHITE)
            return false;
        black |= color == BLACK;
        white |= color == WHITE;
    }
    return black && white;
}

static bool reduce_to_mask(struct vgk_image *image, const struct vgk_rom_desc *desc,
                           const struct vgk_levels *levels, struct vgk_rom *rom,
                           struct vgk_error *error) {
    rom->mask_rule = desc->mask_rule    ? desc->mask_rule
                     : is_opaque(image) ? VGK_MASK_LUMA
                                        : VGK_MASK_ALPHA;
    bool by_alpha = rom->mask_rule == VGK_MASK_ALPHA;
    if (!desc->mask_rule && by_alpha && is_black_and_white(image))
        return refuse(error,
                      "the picture is black, white and transparent, so its mask could be the "
                      "opaque pixels or the white ones",
                      "give --mask-from alpha or --mask-from luma");
    if (!by_alpha &&
        !vgk_reduce(image, &(struct vgk_reduction){.levels = levels, .dither = desc->dither},
                    error))
        return false;
    size_t count = vgk_image_pixel_count(image);
    for (size_t i = 0; i < count; i++)
        image->pixels[i] = image->pixels[i] >> (by_alpha ? 31 : 0) ^ desc->invert;
    return true;
}

static bool reduce_directly(struct vgk_image *image, const struct vgk_rom_desc *desc,
                            struct vgk_rom *rom, struct vgk_error *error) {
    struct vgk_levels levels;
    vgk_levels_init(&levels, &desc->color, desc->truncate);
    if (desc->color.kind == VGK_COLOR_MASK)
        return reduce_to_mask(image, desc, &levels, rom, error);
    bool needs_key = !levels.has_alpha && (desc->key || !is_opaque(image));
    struct vgk_reduction reduction = {&levels, nullptr, desc->dither, VGK_CLEAR_WORD};
    return vgk_reduce(image, &reduction, error) &&
           (!needs_key || vgk_key_apply(image->pixels, vgk_image_pixel_count(image), desc->key,
                                        desc->truncate, &rom->pixels.layout, error));
}

static bool add_palette(struct vgk_rom *rom, const struct vgk_palette *palette,
                        const struct vgk_rom_desc *desc, struct vgk_error *error) {
    int clear = vgk_palette_clear_index(palette);
    rom->pixels.layout.has_key = clear >= 0;
    rom->pixels.layout.key = clear >= 0 ? (uint32_t)clear : 0;
    rom->colors_used = palette->count;
    vgk_argb key =
        vgk_color_decode(&desc->color, vgk_color_encode(&desc->color, desc->key, desc->truncate));
    return vgk_palette_to_memory(palette, desc->colors, &desc->color, desc->key ? key : 0,
                                 &rom->palette, error);
}

/* With a palette, the pixels are indexes already. */
static bool make_rom(struct vgk_image *image, const struct vgk_palette *palette,
                     const struct vgk_rom_desc *desc, struct vgk_rom *rom,
                     struct vgk_error *error) {
    struct vgk_layout *layout = &rom->pixels.layout;
    *layout = (struct vgk_layout){.size = {image->width, image->height},
                                  .tile = desc->tile,
                                  .color = desc->color,
                                  .colors = desc->colors,
                                  .packed = desc->pack_bits != 0};
    return vgk_layout_check_tiles(layout->size, desc->tile, error) &&
           (desc->colors ? add_palette(rom, palette, desc, error)
                         : reduce_directly(image, desc, rom, error)) &&
           (!desc->tile.width || vgk_tiles_cut(image, desc->tile, error)) &&
           (!desc->dedupe ||
            vgk_tiles_dedupe(image->pixels, layout, desc->flips, &rom->map, error)) &&
           vgk_pack(image->pixels, desc->pack_bits, &rom->pixels, error);
}

static bool fail_in(const struct vgk_picture *picture, struct vgk_error *error) {
    return vgk_fail_at(error, "%s", vgk_picture_name(picture));
}

static bool convert(struct vgk_picture *pictures, size_t count, const struct vgk_rom_desc *desc,
                    struct vgk_rom *roms, struct vgk_error *error) {
    for (size_t i = 0; i < count; i++)
        if (desc->crop.width && !vgk_image_crop(&pictures[i].image, desc->crop, error))
            return fail_in(&pictures[i], error);
    struct vgk_palette palette = {};
    bool keeps_indexes = desc->colors && !desc->palette && !resizes(desc) &&
                         vgk_indexes_can_stay(pictures, count, desc->colors, &palette);
    if (keeps_indexes) {
        prepare(&(struct vgk_image){palette.count, 1, palette.colors}, desc, error);
        vgk_indexes_keep(pictures, count, desc, &palette);
    }
    for (size_t i = 0; !keeps_indexes && i < count; i++) {
        look_up_colors(&pictures[i]);
        if (!prepare(&pictures[i].image, desc, error))
            return fail_in(&pictures[i], error);
    }
    if (desc->colors && !keeps_indexes && !vgk_indexes_make(pictures, count, desc, &palette, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        roms[i].from_picture = true;
        roms[i].kept_indexes = keeps_indexes;
        if (!make_rom(&pictures[i].image, &palette, desc, &roms[i], error))
            return fail_in(&pictures[i], error);
        vgk_image_free(&pictures[i].image);
    }
    return true;
}

bool vgk_rom_convert(struct vgk_picture *pictures, size_t count, const struct vgk_rom_desc *desc,
                     struct vgk_rom *roms, struct vgk_error *error) {
    struct vgk_rom_desc completed = *desc;
    memset(roms, 0, count * sizeof *roms);
    bool done =
        complete_desc(&completed, error) && convert(pictures, count, &completed, roms, error);
    for (size_t i = 0; !done && i < count; i++) {
        vgk_image_free(&pictures[i].image);
        vgk_rom_free(&roms[i]);
    }
    return done;
}

void vgk_rom_free(struct vgk_rom *rom) {
    vgk_memory_free(&rom->pixels);
    vgk_memory_free(&rom->palette);
    vgk_memory_free(&rom->map);
}
