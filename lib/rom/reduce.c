#include "rom/reduce.h"
#include "image/nearest.h"
#include <stdlib.h>

struct reducer {
    const struct vgk_levels *levels;
    const struct vgk_palette *palette;
    struct vgk_nearest *nearest;
    uint32_t clear_value;
    vgk_argb least_visible; /* a pixel below this takes the clear value */
};

static inline uint32_t value_of(const struct reducer *reducer, vgk_argb color) {
    return reducer->palette ? (uint32_t)vgk_nearest_find(reducer->nearest, color)
                            : vgk_levels_word(reducer->levels, color);
}

static inline vgk_argb shown_for(const struct reducer *reducer, vgk_argb color, uint32_t value) {
    return reducer->palette ? reducer->palette->colors[value]
                            : vgk_levels_shown(reducer->levels, color);
}

static inline vgk_argb shifted(vgk_argb color, const int offsets[3]) {
    vgk_argb result = color & VGK_OPAQUE;
    for (int channel = 0; channel < 3; channel++) {
        int value = vgk_channel(color, channel) + offsets[channel];
        result |= (vgk_argb)(value < 0 ? 0 : value > 255 ? 255 : value) << 8 * channel;
    }
    return result;
}

static void reduce_to_words(struct reducer reducer, vgk_argb *restrict pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = vgk_levels_word(reducer.levels, vgk_levels_tone(reducer.levels, pixels[i]));
        pixels[i] = pixels[i] < reducer.least_visible ? reducer.clear_value : word;
    }
}

static void reduce_to_indexes(struct reducer reducer, vgk_argb *restrict pixels, size_t count) {
    vgk_argb last = 0;
    uint32_t index = reducer.clear_value;
    for (size_t i = 0; i < count; i++) {
        if (pixels[i] != last)
            index = pixels[i] ? value_of(&reducer, pixels[i]) : reducer.clear_value;
        last = pixels[i];
        pixels[i] = index;
    }
}

/* Sixteenths of a level, for each channel of a pixel. */
struct carried {
    int channels[3];
};

/* `here` and `below` have a spare entry at each end. */
static void diffuse_row(struct reducer reducer, vgk_argb *pixels, int width, int step,
                        struct carried *here, struct carried *below) {
    for (int x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
        struct carried carried = here[x];
        here[x] = (struct carried){};
        if (pixels[x] < reducer.least_visible) {
            pixels[x] = reducer.clear_value;
            continue;
        }
        for (int channel = 0; channel < 3; channel++)
            carried.channels[channel] = (carried.channels[channel] + 8) >> 4;
        bool spreads = pixels[x] >> 24 != 0;
        vgk_argb wanted = shifted(vgk_levels_tone(reducer.levels, pixels[x]), carried.channels);
        pixels[x] = value_of(&reducer, wanted);
        vgk_argb shown = shown_for(&reducer, wanted, pixels[x]);
        for (int channel = 0; spreads && channel < 3; channel++) {
            int error = vgk_channel(wanted, channel) - vgk_channel(shown, channel);
            here[x + step].channels[channel] += 7 * error;
            below[x - step].channels[channel] += 3 * error;
            below[x].channels[channel] += 5 * error;
            below[x + step].channels[channel] += error;
        }
    }
    here[-1] = here[width] = (struct carried){};
}

/* Floyd-Steinberg, turning around at the end of each row. */
static bool diffuse(struct reducer reducer, struct vgk_image *image, struct vgk_error *error) {
    size_t pitch = (size_t)image->width + 2;
    struct carried *rows = calloc(2 * pitch, sizeof *rows);
    if (!rows)
        return vgk_fail_memory(error);
    for (size_t y = 0; y < (size_t)image->height; y++)
        diffuse_row(reducer, image->pixels + y * (size_t)image->width, image->width, y % 2 ? -1 : 1,
                    rows + y % 2 * pitch + 1, rows + (y + 1) % 2 * pitch + 1);
    free(rows);
    return true;
}

/* The mean step from an entry to its nearest neighbor, in the channel where that is longest. */
static int palette_step(const struct vgk_nearest *nearest) {
    int total = 0;
    for (int i = 0; i < nearest->count; i++) {
        int least = 255;
        for (int other = 0; other < nearest->count; other++) {
            int step = 0;
            for (int channel = 0; channel < 3; channel++) {
                int apart = abs(nearest->channels[channel][i] - nearest->channels[channel][other]);
                step = apart > step ? apart : step;
            }
            least = step > 0 && step < least ? step : least;
        }
        total += least;
    }
    return nearest->count ? total / nearest->count : 0;
}

static int level_step(const struct vgk_levels *levels, int channel) {
    int value = 0;
    while (levels->shown[channel][value] == 0)
        value++;
    return levels->shown[channel][value];
}

/* 0 to 63, from an 8x8 Bayer matrix. */
static int threshold_at(unsigned x, unsigned y) {
    unsigned threshold = 0;
    for (unsigned bit = 0; bit < 3; bit++)
        threshold = threshold << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return (int)threshold;
}

/* A color that can be shown as it is gets no pattern. */
static void dither_ordered(struct reducer reducer, struct vgk_image *image) {
    int offsets[8][8][3], common = reducer.palette ? palette_step(reducer.nearest) : 0;
    for (int channel = 0; channel < 3; channel++) {
        int step = reducer.palette ? common : level_step(reducer.levels, channel);
        for (unsigned i = 0; i < 64; i++)
            offsets[i / 8][i % 8][channel] =
                (step * (2 * threshold_at(i % 8, i / 8) - 63) + 64) >> 7;
    }
    vgk_argb *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, pixel++) {
            if (*pixel < reducer.least_visible) {
                *pixel = reducer.clear_value;
                continue;
            }
            vgk_argb color = vgk_levels_tone(reducer.levels, *pixel);
            *pixel = value_of(&reducer, color);
            if (vgk_rgb_distance(shown_for(&reducer, color, *pixel), color) != 0)
                *pixel = value_of(&reducer, shifted(color, offsets[y % 8][x % 8]));
        }
    }
}

bool vgk_reduce(struct vgk_image *image, const struct vgk_reduction *reduction,
                struct vgk_error *error) {
    struct reducer reducer = {reduction->levels, reduction->palette, nullptr,
                              reduction->clear_value,
                              reduction->levels->has_alpha ? 0 : 0x80000000u};
    if (reducer.palette) {
        reducer.least_visible = 1;
        reducer.nearest = malloc(sizeof *reducer.nearest);
        if (!reducer.nearest)
            return vgk_fail_memory(error);
        vgk_nearest_init(reducer.nearest, reducer.palette);
    }
    bool done = true;
    if (reduction->dither == VGK_DITHER_FLOYD_STEINBERG)
        done = diffuse(reducer, image, error);
    else if (reduction->dither == VGK_DITHER_ORDERED)
        dither_ordered(reducer, image);
    else if (reducer.palette)
        reduce_to_indexes(reducer, image->pixels, vgk_image_pixel_count(image));
    else
        reduce_to_words(reducer, image->pixels, vgk_image_pixel_count(image));
    free(reducer.nearest);
    return done;
}
