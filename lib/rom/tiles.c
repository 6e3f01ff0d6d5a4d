#include "rom/tiles.h"
#include <stdlib.h>
#include <string.h>

bool vgk_layout_check_tiles(struct vgk_size size, struct vgk_size tile, struct vgk_error *error) {
    if (!tile.width || (tile.height && !(size.width % tile.width) && !(size.height % tile.height)))
        return true;
    vgk_fail(error, "%dx%d pixels do not divide into %dx%d tiles", size.width, size.height,
             tile.width, tile.height);
    return vgk_hint(error, "crop the image, or give --tile %dx%d",
                    (size.width % tile.width) ? size.width : tile.width,
                    !tile.height || size.height % tile.height ? size.height : tile.height);
}

void vgk_tile_copy(uint32_t *to, size_t to_pitch, const uint32_t *from, size_t from_pitch,
                   struct vgk_size tile, unsigned flips) {
    size_t width = (size_t)tile.width, height = (size_t)tile.height;
    for (size_t y = 0; y < height; y++, to += to_pitch) {
        const uint32_t *row = from + (flips & VGK_FLIP_Y ? height - 1 - y : y) * from_pitch;
        if (flips & VGK_FLIP_X) {
            for (size_t x = 0; x < width; x++)
                to[x] = row[width - 1 - x];
        } else {
            memcpy(to, row, width * sizeof *to);
        }
    }
}

bool vgk_tiles_cut(struct vgk_image *sheet, struct vgk_size tile, struct vgk_error *error) {
    size_t width = (size_t)sheet->width, band_size = width * (size_t)tile.height;
    uint32_t *band = malloc(band_size * sizeof *band);
    if (!band)
        return vgk_fail_memory(error);
    for (size_t done = 0; done < vgk_image_pixel_count(sheet); done += band_size) {
        memcpy(band, sheet->pixels + done, band_size * sizeof *band);
        for (size_t x = 0; x < width; x += (size_t)tile.width)
            vgk_tile_copy(sheet->pixels + done + x * (size_t)tile.height, (size_t)tile.width,
                          band + x, width, tile, 0);
    }
    free(band);
    return true;
}

/* The tiles that stay, with a hash table of their numbers plus 1. */
struct tile_set {
    uint32_t *pixels, *slots, *flipped;
    struct vgk_size tile;
    size_t area, slot_count;
    uint32_t count;
};

static uint32_t *find_slot(const struct tile_set *set, const uint32_t *tile) {
    uint64_t hash = 0;
    for (size_t i = 0; i < set->area; i++)
        hash = ((hash >> 29 ^ hash) + tile[i] + 1) * 0x9E3779B97F4A7C15u;
    size_t slot = (size_t)(hash >> 32) & (set->slot_count - 1);
    while (set->slots[slot] && memcmp(set->pixels + (set->slots[slot] - 1) * set->area, tile,
                                      set->area * sizeof *tile) != 0)
        slot = (slot + 1) & (set->slot_count - 1);
    return &set->slots[slot];
}

/* Returns the tile's number, with the flips that it takes in the two bits below. */
static uint32_t add_tile(struct tile_set *set, const uint32_t *tile, bool flips) {
    uint32_t *slot = find_slot(set, tile);
    for (unsigned flip = 1; flips && !*slot && flip <= (VGK_FLIP_X | VGK_FLIP_Y); flip++) {
        size_t pitch = (size_t)set->tile.width;
        vgk_tile_copy(set->flipped, pitch, tile, pitch, set->tile, flip);
        uint32_t found = *find_slot(set, set->flipped);
        if (found)
            return (found - 1) << 2 | flip;
    }
    if (!*slot) {
        memmove(set->pixels + set->count * set->area, tile, set->area * sizeof *tile);
        *slot = ++set->count;
    }
    return (*slot - 1) << 2;
}

static bool fill_map(struct tile_set *set, uint32_t *entries, size_t count, struct vgk_memory *map,
                     struct vgk_error *error) {
    for (size_t i = 0; i < count; i++)
        entries[i] = add_tile(set, set->pixels + i * set->area, map->layout.flips);
    int number_bits = vgk_address_bits(set->count);
    if (!vgk_words_init(&map->words, count, number_bits + (map->layout.flips ? 2 : 0), error))
        return false;
    for (size_t i = 0; i < count; i++)
        vgk_words_set(&map->words, i, entries[i] >> 2 | (entries[i] & 3) << number_bits);
    return true;
}

bool vgk_tiles_dedupe(uint32_t *pixels, struct vgk_layout *layout, bool flips,
                      struct vgk_memory *map, struct vgk_error *error) {
    struct vgk_size tile = layout->tile;
    size_t count = vgk_layout_frame_count(layout);
    struct tile_set set = {.pixels = pixels,
                           .tile = tile,
                           .area = (size_t)tile.width * (size_t)tile.height,
                           .slot_count = (size_t)2 << vgk_address_bits(count)};
    uint32_t *space = calloc(set.slot_count + set.area + count, sizeof *space);
    if (!space)
        return vgk_fail_memory(error);
    set.slots = space;
    set.flipped = set.slots + set.slot_count;
    map->layout = (struct vgk_layout){
        .size = {layout->size.width / tile.width, layout->size.height / tile.height},
        .is_map = true,
        .flips = flips};
    bool filled = fill_map(&set, set.flipped + set.area, count, map, error);
    free(space);
    layout->size = (struct vgk_size){tile.width, tile.height * (int)set.count};
    return filled;
}
