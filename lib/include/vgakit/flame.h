/* A flame in the 32x32 square directly behind a sprite, turned with it. It flickers by growing
 * shorter and longer, by up to a third, and its first row always burns. Part of vgakit-core. */
#ifndef VGAKIT_FLAME_H
#define VGAKIT_FLAME_H

#include <vgakit/color.h>
#include <vgakit/sprite.h>

VGK_BEGIN_DECLS

#define VGK_FLAME_COLOR ((vgk_rgb444)0xF60)

struct vgk_flame {
    /* A bitmap like a sprite's, with its top row at the ship. NULL gives a taper that is 16 pixels
     * wide at the ship and 24 long. */
    const uint32_t *rows;
    uint32_t frame; /* the video frame's number; frame 0 shows the whole flame */
};

VGK_API bool vgk_flame_covers(const struct vgk_flame *flame, const struct vgk_sprite *ship, int x,
                              int y);

VGK_END_DECLS

#endif
