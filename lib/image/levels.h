/* A color format as tables, for loops over pixels. */
#ifndef VGAKIT_IMAGE_LEVELS_H
#define VGAKIT_IMAGE_LEVELS_H

#include <vgakit/color_format.h>

/* By channel, from blue up to alpha, and then by its value. */
struct vgk_levels {
    uint32_t words[4][256];
    uint8_t shown[4][256];
    bool is_gray, has_alpha;
};

void vgk_levels_init(struct vgk_levels *levels, const struct vgk_color_format *format,
                     bool truncate);

/* The next two take a color that has been through this one. */
static inline vgk_argb vgk_levels_tone(const struct vgk_levels *levels, vgk_argb color) {
    return levels->is_gray ? (color & VGK_OPAQUE) | vgk_color_luma(color) * 0x010101u : color;
}

static inline uint32_t vgk_levels_word(const struct vgk_levels *levels, vgk_argb color) {
    return levels->words[0][color & 255] | levels->words[1][color >> 8 & 255] |
           levels->words[2][color >> 16 & 255] | levels->words[3][color >> 24];
}

/* The color that the board shows for it. */
static inline vgk_argb vgk_levels_shown(const struct vgk_levels *levels, vgk_argb color) {
    return levels->shown[0][color & 255] | (vgk_argb)levels->shown[1][color >> 8 & 255] << 8 |
           (vgk_argb)levels->shown[2][color >> 16 & 255] << 16 |
           (vgk_argb)levels->shown[3][color >> 24] << 24;
}

/* A color as palettes see it: 0 where it is transparent, and with the format's own alpha levels. */
static inline vgk_argb vgk_levels_flatten(const struct vgk_levels *levels, vgk_argb color) {
    vgk_argb alpha = levels->has_alpha ? levels->shown[3][color >> 24] : (color >> 31) * 255;
    return alpha ? alpha << 24 | (vgk_levels_tone(levels, color) & ~VGK_OPAQUE) : 0;
}

#endif
