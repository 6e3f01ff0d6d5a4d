/* The rows of a signal's active area: its picture, or the test card. */
#ifndef VGAKIT_SIGNAL_ARTWORK_H
#define VGAKIT_SIGNAL_ARTWORK_H

#include <vgakit/signal.h>

struct vgk_artwork {
    const struct vgk_signal_desc *desc;
    uint8_t levels[256]; /* each 8-bit level, rounded to color_bits and widened again */
    int held;            /* the picture's row or the card's band that is in `row` */
    uint32_t *row;
};

/* `row` has room for the active width, and is the artwork's from now on. */
void vgk_artwork_init(struct vgk_artwork *artwork, const struct vgk_signal_desc *desc,
                      uint32_t *row);

/* 0xRRGGBB pixels, valid until the next call. */
const uint32_t *vgk_artwork_row(struct vgk_artwork *artwork, int y);

#endif
