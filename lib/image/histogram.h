/* Counts the colors of pictures. Pixels of 0, which are the transparent ones, do not count. */
#ifndef VGAKIT_IMAGE_HISTOGRAM_H
#define VGAKIT_IMAGE_HISTOGRAM_H

#include "image/levels.h"
#include <vgakit/image.h>

/* Adds the colors that the palette lacks, in the order in which they come. With levels, it adds
 * them as the board shows them. False as soon as there would be more than `limit`. */
bool vgk_colors_collect(struct vgk_palette *palette, const struct vgk_image *image,
                        const struct vgk_levels *levels, int limit);

/* Some pixels of nearly one color. */
struct vgk_bin {
    uint64_t weight, sums[4];
    vgk_argb color; /* their mean */
    uint32_t key;
};

constexpr int VGK_HISTOGRAM_BINS = 12288;
constexpr int VGK_HISTOGRAM_SLOTS = 65536;

/* Starts zeroed, with a bin for each color. Whenever the bins run out, they become twice as wide.
 */
struct vgk_histogram {
    int coarseness;
    size_t count;
    uint16_t slots[VGK_HISTOGRAM_SLOTS]; /* a bin's number plus 1 */
    struct vgk_bin bins[VGK_HISTOGRAM_BINS];
};

void vgk_histogram_add(struct vgk_histogram *histogram, const struct vgk_image *image);

/* Sets each bin's color, after the last picture. */
void vgk_histogram_finish(struct vgk_histogram *histogram);

static inline void vgk_bin_add(struct vgk_bin *bin, const struct vgk_bin *other) {
    bin->weight += other->weight;
    for (int channel = 0; channel < 4; channel++)
        bin->sums[channel] += other->sums[channel];
}

/* 0 for an empty bin. */
vgk_argb vgk_bin_mean(const struct vgk_bin *bin);

#endif
