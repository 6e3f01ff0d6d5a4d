/* Stars of any extent from a hash of the position, about one pixel in 1,024. Part of vgakit-core.
 */
#ifndef VGAKIT_STARFIELD_H
#define VGAKIT_STARFIELD_H

#include <stdbool.h>
#include <vgakit/color.h>

VGK_BEGIN_DECLS

static inline bool vgk_star_at(int x, int y) {
    uint32_t hash = (uint32_t)x * 0x9E3779B1u ^ (uint32_t)y * 0x85EBCA6Bu;
    hash ^= hash >> 15;
    hash *= 0x2C1B3C6Du;
    hash ^= hash >> 12;
    return (hash & 0x3FF) == 0x3FF;
}

static inline vgk_rgb444 vgk_starfield_pixel(int x, int y) {
    return vgk_star_at(x, y) ? VGK_WHITE : VGK_BLACK;
}

VGK_API void vgk_starfield_row(int width, int y, vgk_rgb444 *row);

VGK_END_DECLS

#endif
