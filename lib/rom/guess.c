/* The likeliest picture in a memory that does not say what it holds. */
#include "rom/guess.h"
#include "image/nearest.h"
#include "rom/bytes.h"
#include <stdlib.h>
#include <vgakit/preview.h>

enum { SAMPLES = 2048, MAX_ASPECT = 16, ROW_SAMPLES = 64 };
enum { DITHER_RUN = 8, LEAST_DITHERED_PIXELS = 2048 };

static struct vgk_color_format format_named(const char *name) {
    struct vgk_color_format format = {};
    struct vgk_error ignored;
    vgk_color_format_parse(name, &format, &ignored);
    return format;
}

static int used_bits(const struct vgk_words *words) {
    uint64_t all = 0;
    for (size_t i = 0; i < words->depth; i++)
        all |= vgk_words_get(words, i);
    return vgk_bit_length(all);
}

/* Neighbors in gray differ by any small step, and in rgb332 mostly by one level of a channel. */
static bool looks_gray(const struct vgk_words *words) {
    size_t gray = 0, color = 0;
    for (size_t i = 1; i < words->depth; i++) {
        int step = abs(words->bytes[i] - words->bytes[i - 1]);
        gray += step == 2 || step == 3 || step == 6 || step == 7;
        color += step == 4 || step == 32 || step == 36;
    }
    return gray > 2 * color;
}

/* Hex digits make a width look like a multiple of 4, so the bits in use count too. */
bool vgk_guess_color(const struct vgk_words *words, struct vgk_color_format *format) {
    static const char *const by_width[33] = {
        [1] = "gray1",   [2] = "gray2",   [3] = "rgb111",  [4] = "gray4",
        [5] = "gray5",   [6] = "rgb222",  [7] = "gray7",   [8] = "rgb332",
        [9] = "rgb333",  [12] = "rgb444", [15] = "rgb555", [16] = "rgb565",
        [18] = "rgb666", [20] = "rgb666", [24] = "rgb888", [32] = "argb8888"};
    int width = words->width;
    if (width > 32 || !by_width[width])
        return false;
    int used = used_bits(words);
    *format = format_named(by_width[width]);
    if (width == 8 && looks_gray(words))
        *format = format_named("gray8");
    else if ((width == 16 && (used == 15 || used == 12)) || (width == 32 && used <= 24))
        *format = format_named(used == 15 && width == 16 ? "rgb555"
                               : width == 16             ? "rgb444"
                                                         : "rgb888");
    return used <= format->bits;
}

/* About as many words as a word has bits are the rows of a mask. */
static bool looks_like_mask(const struct vgk_memory *memory) {
    const struct vgk_layout *layout = &memory->layout;
    size_t width = (size_t)memory->words.width, depth = memory->words.depth;
    if (layout->size.width)
        return (size_t)layout->size.width * (size_t)layout->size.height > depth &&
               (size_t)vgk_layout_frame(layout).width <= width;
    if (width == 12)
        return depth == width;
    return width > 4 && 4 * depth >= width && depth <= 2 * width;
}

static void guess_color(struct vgk_memory *memory) {
    struct vgk_layout *layout = &memory->layout;
    if (layout->colors)
        layout->color = format_named("rgb888");
    else if (layout->packed)
        layout->color = format_named(memory->words.width % 12 ? "gray4" : "rgb444");
    else if (looks_like_mask(memory) || !vgk_guess_color(&memory->words, &layout->color))
        layout->color = format_named("mask");
}

/* Words that have room for several pixels are packed where their values reach past one. */
static bool looks_packed(const struct vgk_memory *memory) {
    const struct vgk_layout *layout = &memory->layout;
    int bits = vgk_layout_pixel_bits(layout), width = memory->words.width;
    return !layout->packed && layout->color.kind != VGK_COLOR_MASK && width >= 2 * bits &&
           (width > 64 || (width >= 8 && used_bits(&memory->words) > bits));
}

struct pixels {
    const struct vgk_memory *memory;
    size_t count, per_word;
    int bits;
    size_t run; /* how many are compared at a time */
};

static uint32_t value_at(const struct pixels *pixels, size_t index) {
    const uint8_t *word = vgk_words_at(&pixels->memory->words, index / pixels->per_word);
    return vgk_load_field(word, (int)(index % pixels->per_word) * pixels->bits, pixels->bits);
}

/* Indexes only differ or do not. In a dithered picture, the means of short runs count. */
static unsigned difference(const struct pixels *pixels, size_t one, size_t other) {
    const struct vgk_layout *layout = &pixels->memory->layout;
    if (layout->colors || layout->is_map)
        return value_at(pixels, one) == value_at(pixels, other) ? 0 : 192;
    int sums[3] = {};
    for (size_t i = 0; i < pixels->run && other + i < pixels->count; i++) {
        vgk_argb first = vgk_color_decode(&layout->color, value_at(pixels, one + i));
        vgk_argb second = vgk_color_decode(&layout->color, value_at(pixels, other + i));
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += vgk_channel(first, channel) - vgk_channel(second, channel);
    }
    return (unsigned)(abs(sums[0]) + abs(sums[1]) + abs(sums[2]));
}

/* How much pixels differ from those one row on. */
static double roughness(const struct pixels *pixels, size_t width, size_t samples) {
    size_t pairs = pixels->count - width;
    uint64_t total = 0;
    bool takes_all = samples >= pairs;
    samples = takes_all ? pairs : samples;
    for (uint64_t i = 0; i < samples; i++) {
        size_t at = (size_t)(takes_all ? i : (i * 0x9E3779B9u & UINT32_MAX) * pairs >> 32);
        total += difference(pixels, at, at + width);
    }
    return samples ? (double)total / (double)samples : 0;
}

/* The likeliest shapes are a screen's and then a square. */
static double shape_penalty(size_t width, size_t height) {
    if (3 * width == 4 * height)
        return 0.9;
    double aspect =
        width > height ? (double)width / (double)height : (double)height / (double)width;
    return 1 + aspect / 16 + (height > width ? 0.01 : 0);
}

/* A width that leaves pixels over has to be much smoother, as in a memory padded to its depth. */
static struct vgk_size guess_size(const struct pixels *pixels) {
    struct vgk_size size = {(int)pixels->count, 1};
    double best = -1;
    for (size_t width = 1; width < pixels->count && width / MAX_ASPECT <= pixels->count / width;
         width++) {
        size_t height = pixels->count / width;
        if (height / MAX_ASPECT > width)
            continue;
        bool divides = pixels->count % width == 0;
        double penalty = shape_penalty(width, height) * (divides ? 1 : 2);
        if (!divides && best >= 0 && (roughness(pixels, width, ROW_SAMPLES) + 0.5) * penalty > best)
            continue;
        double score = (roughness(pixels, width, SAMPLES) + 0.5) * penalty;
        if (best < 0 || score < best) {
            best = score;
            size = (struct vgk_size){(int)width, (int)height};
        }
    }
    return size;
}

/* Dithering makes neighbors differ more than pixels further apart. Its pattern often repeats every
 * two or four rows, which then pass for one long row. */
static struct vgk_size guess_size_through_dither(struct pixels pixels) {
    if (pixels.count < LEAST_DITHERED_PIXELS ||
        roughness(&pixels, 1, SAMPLES) <= roughness(&pixels, 2, SAMPLES))
        return guess_size(&pixels);
    pixels.run = DITHER_RUN;
    struct vgk_size size = guess_size(&pixels);
    while (size.width % 2 == 0 && size.width > 5 * size.height / 2)
        size = (struct vgk_size){size.width / 2, size.height * 2};
    return size;
}

/* The most columns, up to a square, that leave no tile over. */
static struct vgk_size arrange_tiles(struct vgk_size tile, size_t pixel_count) {
    size_t count = pixel_count / ((size_t)tile.width * (size_t)tile.height), rows = 1;
    if (count == 0)
        return tile;
    for (size_t i = 1; i * i <= count; i++)
        rows = count % i == 0 ? i : rows;
    return (struct vgk_size){tile.width * (int)(count / rows), tile.height * (int)rows};
}

static struct vgk_size guess_any_size(const struct vgk_memory *memory) {
    const struct vgk_layout *layout = &memory->layout;
    const struct vgk_words *words = &memory->words;
    if (layout->color.kind == VGK_COLOR_MASK && !layout->tile.width)
        return (struct vgk_size){words->width, (int)words->depth};
    size_t per_word = (size_t)vgk_layout_pixels_per_word(layout, words->width);
    uint64_t count = (uint64_t)words->depth * per_word;
    int bits = layout->is_map ? words->width : vgk_layout_pixel_bits(layout);
    struct pixels pixels = {memory, count < VGK_IMAGE_MAX_PIXELS ? count : VGK_IMAGE_MAX_PIXELS,
                            per_word, bits < 32 ? bits : 32, 1};
    return layout->tile.width ? arrange_tiles(layout->tile, pixels.count)
                              : guess_size_through_dither(pixels);
}

unsigned vgk_layout_guess(struct vgk_memory *memory) {
    struct vgk_layout *layout = &memory->layout;
    unsigned guessed = 0;
    if (!layout->color.kind && !layout->is_map) {
        guess_color(memory);
        guessed |= VGK_GUESSED_COLOR;
    }
    if (!layout->is_map && looks_packed(memory)) {
        layout->packed = true;
        guessed |= VGK_GUESSED_PACKING;
    }
    if (!layout->size.width) {
        layout->size = guess_any_size(memory);
        guessed |= VGK_GUESSED_SIZE;
    }
    return guessed;
}
