#include "image/gif_frame.h"
#include <string.h>

#define SLOT_BITS 11
#define SLOTS (1u << SLOT_BITS)

/* Open addressing, from an opaque color to its index. Zero marks a free slot. */
struct color_table {
    vgk_argb colors[SLOTS];
    uint8_t indexes[SLOTS];
};

static void add_color(struct vgk_gif_frame *frame, vgk_argb color) {
    uint8_t *entry = frame->palette[frame->color_count++];
    entry[0] = (uint8_t)(color >> 16);
    entry[1] = (uint8_t)(color >> 8);
    entry[2] = (uint8_t)color;
}

/* -1 where the palette has no room for a new color. */
static int index_of(struct vgk_gif_frame *frame, struct color_table *table, vgk_argb color) {
    unsigned slot = (color * 0x9E3779B1u) >> (32 - SLOT_BITS);
    for (; table->colors[slot]; slot = (slot + 1) % SLOTS)
        if (table->colors[slot] == color)
            return table->indexes[slot];
    if (frame->color_count == VGK_GIF_COLORS)
        return -1;
    table->colors[slot] = color;
    table->indexes[slot] = (uint8_t)frame->color_count;
    add_color(frame, color);
    return table->indexes[slot];
}

static bool index_row(struct vgk_gif_frame *frame, struct color_table *table, size_t start,
                      size_t width, const vgk_argb *pixels, const vgk_argb *before) {
    memset(frame->indexes + start, VGK_GIF_UNCHANGED, width);
    if (before && memcmp(pixels + start, before + start, width * sizeof *pixels) == 0)
        return true;
    for (size_t i = start; i < start + width; i++) {
        if (before && pixels[i] == before[i])
            continue;
        int index = index_of(frame, table, pixels[i] | VGK_OPAQUE);
        if (index < 0)
            return false;
        frame->indexes[i] = (uint8_t)index;
    }
    return true;
}

/* False where the colors are too many. */
static bool index_exactly(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                          const struct vgk_image *before) {
    struct color_table table = {0};
    frame->color_count = 0;
    frame->partial = before != NULL;
    if (before)
        add_color(frame, 0);
    size_t width = (size_t)picture->width;
    for (size_t y = 0; y < (size_t)picture->height; y++)
        if (!index_row(frame, &table, y * width, width, picture->pixels,
                       before ? before->pixels : NULL))
            return false;
    return true;
}

static bool index_nearest(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                          struct vgk_error *error) {
    (void)error;
    frame->color_count = 0;
    for (unsigned i = 0; i < VGK_GIF_COLORS; i++)
        add_color(frame, (vgk_argb)vgk_level_widen(i >> 5, 3) << 16 |
                             (vgk_argb)vgk_level_widen(i >> 2 & 7, 3) << 8 |
                             vgk_level_widen(i & 3, 2));
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        vgk_argb color = picture->pixels[i];
        frame->indexes[i] = (color >> 16 & 0xE0) | (color >> 11 & 0x1C) | (color >> 6 & 3);
    }
    return true;
}

bool vgk_gif_frame_index(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                         const struct vgk_image *before, struct vgk_error *error) {
    return (before && index_exactly(frame, picture, before)) ||
           index_exactly(frame, picture, NULL) || index_nearest(frame, picture, error);
}
