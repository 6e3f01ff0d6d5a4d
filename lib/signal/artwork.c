#include "signal/artwork.h"
#include <stdlib.h>

enum { WHITE = 0xFFFFFF, BLACK = 0x000000 };

/* All the rows of one band of the test card are the same. */
enum band {
    BAND_EDGE,
    BAND_GAP,
    BAND_BARS,
    BAND_RED,
    BAND_GREEN,
    BAND_BLUE,
    BAND_GRAY,
    BAND_STRIPES,
};

static int distance_to_edge(int position, int size) {
    return position < size - 1 - position ? position : size - 1 - position;
}

static enum band band_at(int y, int height) {
    static const enum band twelfths[12] = {
        BAND_BARS, BAND_BARS,  BAND_BARS, BAND_BARS, BAND_BARS,    BAND_BARS,
        BAND_RED,  BAND_GREEN, BAND_BLUE, BAND_GRAY, BAND_STRIPES, BAND_STRIPES,
    };
    int inset = distance_to_edge(y, height);
    if (inset < 2)
        return inset == 0 ? BAND_EDGE : BAND_GAP;
    return twelfths[y * 12 / height];
}

/* A white line with a black one inside it frames the card, so that a shift of one pixel shows. */
static uint32_t card_pixel(enum band band, int x, int width) {
    static const uint32_t bars[] = {WHITE,    0xFFFF00, 0x00FFFF, 0x00FF00,
                                    0xFF00FF, 0xFF0000, 0x0000FF, BLACK};
    static const uint32_t ramp_steps[] = {0x110000, 0x001100, 0x000011, 0x111111};
    int inset = distance_to_edge(x, width);
    if (band == BAND_EDGE || inset == 0)
        return WHITE;
    if (band == BAND_GAP || inset == 1)
        return BLACK;
    if (band == BAND_BARS)
        return bars[x * 8 / width];
    if (band == BAND_STRIPES)
        return x >> (x * 4 / width) & 1 ? BLACK : WHITE;
    return ramp_steps[band - BAND_RED] * (uint32_t)(x * 16 / width);
}

static uint32_t over_black(vgk_argb color) {
    uint32_t alpha = color >> 24;
    if (alpha == 0xFF)
        return color & WHITE;
    uint32_t blended = 0;
    for (int shift = 0; shift < 24; shift += 8)
        blended |= ((color >> shift & 0xFF) * alpha + 127) / 255 << shift;
    return blended;
}

static void paint_picture(const struct vgk_image *picture, int y, int width, uint32_t *row) {
    int covered = y < picture->height ? picture->width : 0;
    for (int x = 0; x < covered; x++)
        row[x] = over_black(picture->pixels[(size_t)y * picture->width + x]);
    for (int x = covered; x < width; x++)
        row[x] = BLACK;
}

static void paint_card(enum band band, int width, uint32_t *row) {
    for (int x = 0; x < width; x++)
        row[x] = card_pixel(band, x, width);
}

static void round_levels(const uint8_t *levels, int width, uint32_t *row) {
    for (int x = 0; x < width; x++)
        row[x] = (uint32_t)levels[row[x] >> 16] << 16 | (uint32_t)levels[row[x] >> 8 & 0xFF] << 8 |
                 levels[row[x] & 0xFF];
}

void vgk_artwork_init(struct vgk_artwork *artwork, const struct vgk_signal_desc *desc,
                      uint32_t *row) {
    *artwork = (struct vgk_artwork){.desc = desc, .held = -1, .row = row};
    unsigned top = (1u << desc->color_bits) - 1;
    for (unsigned level = 0; level < 256; level++)
        artwork->levels[level] = vgk_level_widen((level * top + 127) / 255, desc->color_bits);
}

const uint32_t *vgk_artwork_row(struct vgk_artwork *artwork, int y) {
    const struct vgk_signal_desc *desc = artwork->desc;
    int wanted = desc->picture ? y : (int)band_at(y, desc->v.active);
    if (wanted == artwork->held)
        return artwork->row;
    artwork->held = wanted;
    if (desc->picture)
        paint_picture(desc->picture, y, desc->h.active, artwork->row);
    else
        paint_card((enum band)wanted, desc->h.active, artwork->row);
    if (desc->color_bits < 8)
        round_levels(artwork->levels, desc->h.active, artwork->row);
    return artwork->row;
}

bool vgk_signal_draw(const struct vgk_signal_desc *desc, struct vgk_image *image,
                     struct vgk_error *error) {
    if (!vgk_signal_check(desc, error) ||
        !vgk_image_reserve(image, desc->h.active, desc->v.active, error))
        return false;
    uint32_t *scratch = calloc((size_t)image->width, sizeof *scratch);
    if (!scratch)
        return vgk_fail_memory(error);
    struct vgk_artwork artwork;
    vgk_artwork_init(&artwork, desc, scratch);
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = vgk_artwork_row(&artwork, y);
        for (int x = 0; x < image->width; x++)
            image->pixels[(size_t)y * image->width + x] = VGK_OPAQUE | row[x];
    }
    free(scratch);
    return true;
}
