/* A 32x32 one-bit sprite, stored facing up and turned when a pixel is looked up. Its rows are the
 * words that `vgakit rom --color mask` writes. Part of vgakit-core. */
#ifndef VGAKIT_SPRITE_H
#define VGAKIT_SPRITE_H

#include <stdbool.h>
#include <stdint.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

#define VGK_SPRITE_SIDE 32

/* Quarter turns counter-clockwise. Only the low two bits of an orientation count. */
enum { VGK_ORIENT_UP, VGK_ORIENT_LEFT, VGK_ORIENT_DOWN, VGK_ORIENT_RIGHT };

struct vgk_point {
    int x, y;
};

struct vgk_sprite {
    const uint32_t *rows; /* 32, top row first, leftmost pixel in the top bit */
    int x, y;             /* the top-left corner, which may be off the screen */
    unsigned orient;
};

/* The rows of the built-in ship. */
VGK_API const uint32_t *vgk_sprite_ship(void);

/* One pixel in the direction that a sprite faces. */
static inline struct vgk_point vgk_orient_ahead(unsigned orient) {
    int sign = orient & 2 ? 1 : -1;
    struct vgk_point ahead = {orient & 1 ? sign : 0, orient & 1 ? 0 : sign};
    return ahead;
}

/* Finds the column and row of the stored picture that a screen pixel shows. False outside. */
static inline bool vgk_sprite_locate(const struct vgk_sprite *sprite, int x, int y,
                                     struct vgk_point *stored) {
    const unsigned last = VGK_SPRITE_SIDE - 1;
    unsigned across = (unsigned)x - (unsigned)sprite->x, down = (unsigned)y - (unsigned)sprite->y;
    if ((across | down) > last)
        return false;
    unsigned half_turn = sprite->orient & 2 ? last : 0;
    stored->x = (int)((sprite->orient & 1 ? last - down : across) ^ half_turn);
    stored->y = (int)((sprite->orient & 1 ? across : down) ^ half_turn);
    return true;
}

/* True where the sprite has a set bit. */
static inline bool vgk_sprite_covers(const struct vgk_sprite *sprite, int x, int y) {
    struct vgk_point stored;
    return vgk_sprite_locate(sprite, x, y, &stored) && (sprite->rows[stored.y] << stored.x) >> 31;
}

VGK_END_DECLS

#endif
