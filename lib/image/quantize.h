/* Chooses a palette among the colors that a format can show. */
#ifndef VGAKIT_IMAGE_QUANTIZE_H
#define VGAKIT_IMAGE_QUANTIZE_H

#include "image/histogram.h"

/* Up to `colors` different ones that keep the squared error low, for a finished histogram that
 * is not empty. Its bins change places. */
bool vgk_quantize(struct vgk_histogram *histogram, const struct vgk_levels *levels, int colors,
                  struct vgk_palette *palette, struct vgk_error *error);

#endif
