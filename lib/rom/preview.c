#include "rom/bytes.h"
#include "rom/pack.h"
#include "rom/tiles.h"
#include <stdlib.h>
#include <vgakit/preview.h>

/* Formats up to this wide are drawn through a table of all their colors. */
constexpr int TABLE_BITS = 12;

static vgk_argb color_of(const struct vgk_layout *layout, const struct vgk_palette *palette,
                         uint32_t value) {
    vgk_argb color;
    if (!layout->colors)
        color = vgk_color_decode(&layout->color, value);
    else if (palette)
        color = value < (uint32_t)palette->count ? palette->colors[value] : VGK_OPAQUE;
    else
        color = VGK_OPAQUE |
                vgk_level_widen(value, (unsigned)vgk_layout_pixel_bits(layout)) * 0x010101u;
    return layout->has_key && value == layout->key ? color & ~VGK_OPAQUE : color;
}

static bool check_indexes(const struct vgk_palette *palette, const uint32_t *indexes, size_t count,
                          struct vgk_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (indexes[i] < (uint32_t)palette->count)
            continue;
        vgk_fail(error, "pixel %zu has the index %lu, and the palette ends at %d", i,
                 (unsigned long)indexes[i], palette->count - 1);
        return vgk_hint(error, "check --colors and --palette");
    }
    return true;
}

static void look_up_colors(const struct vgk_layout *layout, const struct vgk_palette *palette,
                           uint32_t *values, size_t count) {
    vgk_argb table[1 << TABLE_BITS] = {};
    int bits = vgk_layout_pixel_bits(layout);
    bool has_table = bits <= TABLE_BITS && count >> bits > 0;
    for (uint32_t value = 0; has_table && value >> bits == 0; value++)
        table[value] = color_of(layout, palette, value);
    for (size_t i = 0; i < count; i++)
        values[i] = has_table && values[i] >> bits == 0 ? table[values[i]]
                                                        : color_of(layout, palette, values[i]);
}

static bool draw_in_order(const struct vgk_memory *memory, const struct vgk_palette *palette,
                          vgk_argb *pixels, size_t count, struct vgk_error *error) {
    vgk_unpack(memory, pixels, count);
    if (memory->layout.colors && palette && !check_indexes(palette, pixels, count, error))
        return false;
    look_up_colors(&memory->layout, palette, pixels, count);
    return true;
}

/* Without a map, each tile stands in its own place. */
static bool place_tiles(const struct vgk_layout *layout, const vgk_argb *tiles,
                        const struct vgk_memory *map, struct vgk_image *image,
                        struct vgk_error *error) {
    struct vgk_size tile = layout->tile;
    size_t count = vgk_layout_frame_count(layout), pitch = (size_t)image->width, place = 0;
    int number_bits = map && map->layout.flips ? vgk_address_bits(count) : 62;
    for (size_t y = 0; y < (size_t)image->height; y += (size_t)tile.height) {
        for (size_t x = 0; x < pitch; x += (size_t)tile.width, place++) {
            uint64_t entry = map ? vgk_words_get(&map->words, place) : place;
            uint64_t number = entry & vgk_low_bits(number_bits), flips = entry >> number_bits;
            if (number >= count || flips > (VGK_FLIP_X | VGK_FLIP_Y)) {
                vgk_fail(error, "word %zu of the map is %llx, and there are only %zu tiles", place,
                         (unsigned long long)entry, count);
                return vgk_hint(error, "check --tile, and give --flips for a map that has them");
            }
            vgk_tile_copy(image->pixels + y * pitch + x, pitch,
                          tiles + number * (size_t)tile.width * (size_t)tile.height,
                          (size_t)tile.width, tile, (unsigned)flips);
        }
    }
    return true;
}

static bool reserve_for_map(const struct vgk_memory *map, struct vgk_size tile,
                            struct vgk_image *image, struct vgk_error *error) {
    struct vgk_layout grid = {.size = map->layout.size, .is_map = true};
    if (!tile.width) {
        vgk_fail(error, "the size of the map's tiles is not known");
        return vgk_hint(error, "give it, as in --tile 8x8");
    }
    if (!vgk_layout_check(&grid, &map->words, error))
        return vgk_fail_at(error, "the map");
    int64_t width = (int64_t)grid.size.width * tile.width;
    int64_t height = (int64_t)grid.size.height * tile.height;
    return vgk_image_check_size(width, height, error) &&
           vgk_image_reserve(image, (int)width, (int)height, error);
}

bool vgk_preview(const struct vgk_memory *memory, const struct vgk_palette *palette,
                 const struct vgk_memory *map, struct vgk_image *image, struct vgk_error *error) {
    const struct vgk_layout *layout = &memory->layout;
    if (layout->is_map) {
        vgk_fail(error, "this is a tile map, which has no pixels");
        return vgk_hint(error, "preview the tiles, and give this file as --map");
    }
    if (!vgk_layout_check(layout, &memory->words, error) ||
        !(map ? reserve_for_map(map, layout->tile, image, error)
              : vgk_image_reserve(image, layout->size.width, layout->size.height, error)))
        return false;
    uint64_t count = (uint64_t)layout->size.width * (uint64_t)layout->size.height;
    if (count > VGK_IMAGE_MAX_PIXELS)
        return vgk_image_check_size(layout->size.width, layout->size.height, error);
    if (!layout->tile.width)
        return draw_in_order(memory, palette, image->pixels, count, error);
    vgk_argb *tiles = malloc(count * sizeof *tiles);
    if (!tiles)
        return vgk_fail_memory(error);
    bool drawn = draw_in_order(memory, palette, tiles, count, error) &&
                 place_tiles(layout, tiles, map, image, error);
    free(tiles);
    return drawn;
}
