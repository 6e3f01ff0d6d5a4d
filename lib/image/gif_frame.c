#include "image/gif_frame.h"
#include "image/nearest.h"
#include "image/quantize.h"
#include <stdlib.h>
#include <string.h>

constexpr int SLOT_BITS = 11;
constexpr uint32_t SLOTS = 1u << SLOT_BITS;
constexpr int BLOCK_PIXELS = 32;

/* Transparent, and so never seen. Pillow fails on a later frame whose palette counts up from black.
 */
constexpr uint32_t UNCHANGED_COLOR = 0x00FF00FFu;

/* Open addressing, from an opaque color to its index. Zero marks a free slot. */
struct color_table {
    vgk_argb colors[SLOTS];
    uint8_t indexes[SLOTS];
};

struct chooser {
    struct vgk_levels levels;
    struct vgk_histogram histogram;
    struct vgk_palette chosen;
    struct vgk_nearest nearest;
};

/* Pixels in a row that all differ from the picture before. */
struct run {
    size_t start, end;
};

static bool next_run(struct run *run, const struct vgk_image *picture,
                     const struct vgk_image *before) {
    size_t count = vgk_image_pixel_count(picture), at = run->end;
    if (!before) {
        *run = (struct run){at, count};
        return at < count;
    }
    const vgk_argb *now = picture->pixels, *old = before->pixels;
    while (at + BLOCK_PIXELS <= count &&
           memcmp(now + at, old + at, BLOCK_PIXELS * sizeof *now) == 0)
        at += BLOCK_PIXELS;
    while (at < count && now[at] == old[at])
        at++;
    run->start = at;
    while (at < count && now[at] != old[at])
        at++;
    run->end = at;
    return run->start < count;
}

static void start_frame(struct vgk_gif_frame *frame, const struct vgk_image *before) {
    frame->partial = before != nullptr;
    frame->palette.count = 0;
    if (!before)
        return;
    frame->palette.colors[frame->palette.count++] = UNCHANGED_COLOR;
    memset(frame->indexes, VGK_GIF_UNCHANGED, vgk_image_pixel_count(before));
}

/* -1 where the palette has no room for a new color. */
static int index_of(struct vgk_palette *palette, struct color_table *table, vgk_argb color) {
    unsigned slot = (color * 0x9E3779B1u) >> (32 - SLOT_BITS);
    for (; table->colors[slot]; slot = (slot + 1) % SLOTS)
        if (table->colors[slot] == color)
            return table->indexes[slot];
    if (palette->count == VGK_PALETTE_MAX_COLORS)
        return -1;
    table->colors[slot] = color;
    table->indexes[slot] = (uint8_t)palette->count;
    palette->colors[palette->count++] = color;
    return table->indexes[slot];
}

/* False where the colors are too many. */
static bool index_exactly(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                          const struct vgk_image *before) {
    struct color_table table = {};
    start_frame(frame, before);
    for (struct run run = {}; next_run(&run, picture, before);) {
        for (size_t i = run.start; i < run.end; i++) {
            int index = index_of(&frame->palette, &table, picture->pixels[i] | VGK_OPAQUE);
            if (index < 0)
                return false;
            frame->indexes[i] = (uint8_t)index;
        }
    }
    frame->inexact &= frame->partial;
    return true;
}

/* Fills the rest of the palette. */
static bool choose_colors(struct chooser *chooser, struct vgk_palette *palette,
                          const struct vgk_image *picture, const struct vgk_image *before,
                          struct vgk_error *error) {
    struct vgk_color_format format;
    if (!vgk_color_format_parse("rgb888", &format, error))
        return false;
    vgk_levels_init(&chooser->levels, &format, false);
    for (struct run run = {}; next_run(&run, picture, before);) {
        struct vgk_image part = {(int)(run.end - run.start), 1, picture->pixels + run.start};
        vgk_histogram_add(&chooser->histogram, &part);
    }
    vgk_histogram_finish(&chooser->histogram);
    if (!vgk_quantize(&chooser->histogram, &chooser->levels,
                      VGK_PALETTE_MAX_COLORS - palette->count, &chooser->chosen, error))
        return false;
    for (int i = 0; i < chooser->chosen.count; i++)
        palette->colors[palette->count++] = chooser->chosen.colors[i] | VGK_OPAQUE;
    return true;
}

static bool index_nearest(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                          const struct vgk_image *before, struct vgk_error *error) {
    struct chooser *chooser = calloc(1, sizeof *chooser);
    if (!chooser)
        return vgk_fail_memory(error);
    start_frame(frame, before);
    frame->inexact = true;
    bool chosen = choose_colors(chooser, &frame->palette, picture, before, error);
    if (chosen)
        vgk_nearest_init(&chooser->nearest, &frame->palette);
    for (struct run run = {}; chosen && next_run(&run, picture, before);)
        for (size_t i = run.start; i < run.end; i++)
            frame->indexes[i] =
                (uint8_t)vgk_nearest_find(&chooser->nearest, picture->pixels[i] | VGK_OPAQUE);
    free(chooser);
    return chosen;
}

/* Only the changes are stored, unless the whole picture would be exact and they would not. */
static bool index_pixels(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                         const struct vgk_image *before, struct vgk_error *error) {
    const struct vgk_image *first = frame->inexact ? nullptr : before;
    const struct vgk_image *second = frame->inexact ? before : nullptr;
    return index_exactly(frame, picture, first) ||
           (before && index_exactly(frame, picture, second)) ||
           index_nearest(frame, picture, before, error);
}

static bool is_unchanged(const uint8_t *indexes, int count) {
    return indexes[0] == VGK_GIF_UNCHANGED && memcmp(indexes, indexes + 1, (size_t)count - 1) == 0;
}

static struct vgk_gif_window find_changes(const uint8_t *indexes, int width, int height) {
    struct vgk_gif_window window = {width, height, 0, 0};
    for (int y = 0; y < height; y++, indexes += width) {
        if (is_unchanged(indexes, width))
            continue;
        int left = 0, right = width;
        while (left < window.left && indexes[left] == VGK_GIF_UNCHANGED)
            left++;
        while (right > window.right && indexes[right - 1] == VGK_GIF_UNCHANGED)
            right--;
        window = (struct vgk_gif_window){left, y < window.top ? y : window.top, right, y + 1};
    }
    return window.right ? window : (struct vgk_gif_window){0, 0, 1, 1};
}

bool vgk_gif_frame_index(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                         const struct vgk_image *before, struct vgk_error *error) {
    if (!index_pixels(frame, picture, before, error))
        return false;
    frame->window = frame->partial ? find_changes(frame->indexes, picture->width, picture->height)
                                   : (struct vgk_gif_window){0, 0, picture->width, picture->height};
    return true;
}
