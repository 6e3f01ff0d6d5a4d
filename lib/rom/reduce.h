/* Replaces each pixel of a picture by the value that stands for it: a color word or an index. */
#ifndef VGAKIT_ROM_REDUCE_H
#define VGAKIT_ROM_REDUCE_H

#include "image/levels.h"
#include <vgakit/rom.h>

struct vgk_reduction {
    const struct vgk_levels *levels;
    const struct vgk_palette *palette; /* or nullptr; with one, the pixels must be flattened */
    enum vgk_dither dither;
    uint32_t clear_value; /* for transparent pixels, unless their words have alpha */
};

bool vgk_reduce(struct vgk_image *image, const struct vgk_reduction *reduction,
                struct vgk_error *error);

#endif
