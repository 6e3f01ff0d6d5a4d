#include "rom/tiles.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/image.h>

static bool parse_side(const char **text, int *side) {
    char *end;
    long value = strtol(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || value < 1 || value > VGK_IMAGE_MAX_PIXELS)
        return false;
    *side = (int)value;
    *text = end;
    return true;
}

bool vgk_size_parse(const char *text, struct vgk_size *size, struct vgk_error *error) {
    const char *at = text;
    struct vgk_size parsed;
    if (parse_side(&at, &parsed.width) && tolower((unsigned char)*at++) == 'x' &&
        parse_side(&at, &parsed.height) && !*at) {
        *size = parsed;
        return true;
    }
    vgk_fail(error, "'%s' is not a size", text);
    return vgk_hint(error, "write the width and the height in pixels, such as 32x16");
}

static size_t area(struct vgk_size size) {
    return (size_t)size.width * (size_t)size.height;
}

struct vgk_size vgk_layout_frame(const struct vgk_layout *layout) {
    return layout->tile.width ? layout->tile : layout->size;
}

size_t vgk_layout_frame_count(const struct vgk_layout *layout) {
    return layout->tile.width ? area(layout->size) / area(layout->tile) : 1;
}

int vgk_layout_pixel_bits(const struct vgk_layout *layout) {
    return layout->colors ? vgk_address_bits((uint64_t)layout->colors) : layout->color.bits;
}

int vgk_layout_pixels_per_word(const struct vgk_layout *layout, int word_width) {
    if (layout->is_map)
        return 1;
    if (layout->color.kind == VGK_COLOR_MASK)
        return vgk_layout_frame(layout).width;
    int bits = vgk_layout_pixel_bits(layout);
    return layout->packed && bits > 0 && bits <= word_width ? word_width / bits : 1;
}

size_t vgk_layout_depth(const struct vgk_layout *layout, int word_width) {
    size_t per_word = (size_t)vgk_layout_pixels_per_word(layout, word_width);
    return per_word ? (area(layout->size) + per_word - 1) / per_word : 0;
}

static bool check_pixels_fit(const struct vgk_layout *layout, const struct vgk_words *words,
                             struct vgk_error *error) {
    bool is_mask = layout->color.kind == VGK_COLOR_MASK;
    int bits = is_mask ? vgk_layout_frame(layout).width : vgk_layout_pixel_bits(layout);
    if (bits <= words->width)
        return true;
    vgk_fail(error, "a %s takes %d bits, and the words have %d", is_mask ? "row" : "pixel", bits,
             words->width);
    return vgk_hint(error, "check --color and --size, or give --width %d", bits);
}

/* Where a word is wider than its one pixel, the bits above that are 0. */
static bool check_spare_bits(const struct vgk_layout *layout, const struct vgk_words *words,
                             size_t depth, struct vgk_error *error) {
    int bits = vgk_layout_pixel_bits(layout);
    if (layout->is_map || layout->packed || layout->color.kind == VGK_COLOR_MASK)
        return true;
    for (size_t i = 0; bits < words->width && i < depth; i++) {
        unsigned long long word = vgk_words_get(words, i);
        if (word >> bits == 0)
            continue;
        vgk_fail(error, "word %zu is %llx, which does not fit in %s of %d bits", i, word,
                 layout->colors ? "an index" : "a pixel", bits);
        return vgk_hint(error, "check --color and --palette, or give --pack %d", words->width);
    }
    return true;
}

bool vgk_layout_check(const struct vgk_layout *layout, const struct vgk_words *words,
                      struct vgk_error *error) {
    struct vgk_size size = layout->size;
    if (size.width < 1 || size.height < 1 || (!layout->color.kind && !layout->is_map)) {
        vgk_fail(error, "the picture's size or color format is not known");
        return vgk_hint(error, "give both, such as --size 32x32 --color rgb444");
    }
    if (!vgk_layout_check_tiles(size, layout->tile, error) ||
        !check_pixels_fit(layout, words, error))
        return false;
    size_t depth = vgk_layout_depth(layout, words->width);
    if (depth <= words->depth)
        return check_spare_bits(layout, words, depth, error);
    vgk_fail(error, "%dx%d pixels take %zu words, and there are only %zu", size.width, size.height,
             depth, words->depth);
    return vgk_hint(error, "check --size, or give --pack BITS where a word holds several pixels");
}

#define APPEND(text, ...)                                                                          \
    snprintf((text) + strlen(text), VGK_LAYOUT_TEXT_BYTES - strlen(text), __VA_ARGS__)

void vgk_layout_describe(const struct vgk_layout *layout, char text[VGK_LAYOUT_TEXT_BYTES]) {
    text[0] = '\0';
    if (layout->size.width)
        APPEND(text, "%dx%d ", layout->size.width, layout->size.height);
    APPEND(text, "%s", layout->is_map ? "map" : layout->color.kind ? layout->color.name : "data");
    if (layout->tile.width)
        APPEND(text, ", tile %dx%d", layout->tile.width, layout->tile.height);
    if (layout->colors)
        APPEND(text, ", colors %d", layout->colors);
    if (layout->has_key)
        APPEND(text, ", key %0*x", (vgk_layout_pixel_bits(layout) + 3) / 4, (unsigned)layout->key);
    if (layout->packed)
        APPEND(text, ", packed");
    if (layout->flips)
        APPEND(text, ", flips");
}
