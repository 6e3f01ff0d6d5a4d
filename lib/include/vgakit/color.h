/* Colors and channel levels. Part of vgakit-core. */
#ifndef VGAKIT_COLOR_H
#define VGAKIT_COLOR_H

#include <stdint.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

typedef uint16_t vgk_rgb444; /* 0xRGB */
typedef uint32_t vgk_argb;   /* 0xAARRGGBB, alpha not premultiplied */

#define VGK_BLACK ((vgk_rgb444)0x000)
#define VGK_WHITE ((vgk_rgb444)0xFFF)
#define VGK_OPAQUE ((vgk_argb)0xFF000000u)

/* Widens a level of 1 to 8 bits to 8 bits by repeating its bits. */
static inline uint8_t vgk_level_widen(unsigned level, unsigned bits) {
    unsigned wide = level << (8 - bits);
    for (unsigned filled = bits; filled < 8; filled *= 2)
        wide |= wide >> filled;
    return (uint8_t)wide;
}

static inline vgk_argb vgk_rgb444_widen(vgk_rgb444 color) {
    vgk_argb spread = (color & 0xF00u) << 8 | (color & 0x0F0u) << 4 | (color & 0x00Fu);
    return VGK_OPAQUE | spread * 0x11u;
}

VGK_END_DECLS

#endif
