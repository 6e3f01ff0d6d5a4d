/* A ship among stars, with its flame and thruster sound, as on a Nexys A7 at 65 MHz, clock for
 * clock. Set `inputs`, advance, and read the rest. Part of vgakit-core. */
#ifndef VGAKIT_SHIP_H
#define VGAKIT_SHIP_H

#include <vgakit/flame.h>
#include <vgakit/lfsr.h>
#include <vgakit/synchronizer.h>

VGK_BEGIN_DECLS

#define VGK_SHIP_CLOCK_HZ 65000000
#define VGK_SHIP_WIDTH 1024
#define VGK_SHIP_HEIGHT 768

enum {
    VGK_SHIP_LEFT = 1 << 0,
    VGK_SHIP_RIGHT = 1 << 1,
    VGK_SHIP_UP = 1 << 2,
    VGK_SHIP_DOWN = 1 << 3,
};

/* 32 rows each, which must outlive the game. NULL gives the built-in ship, or the taper. */
struct vgk_ship_desc {
    const uint32_t *ship_rows, *flame_rows;
};

struct vgk_ship {
    uint32_t inputs;

    uint64_t clock; /* edges so far */
    struct vgk_sprite sprite;
    bool flame_lit;
    bool amplifier, audio; /* the two sound pins */

    /* The rest is private. */
    uint8_t tapped, held_steps[2];
    uint32_t frame_clock;
    struct vgk_flame flame;
    struct vgk_lfsr noise;
    struct vgk_synchronizer buttons;
};

/* The desc may be NULL. */
VGK_API void vgk_ship_init(struct vgk_ship *game, const struct vgk_ship_desc *desc);

/* The same as this many single clocks, in a time that grows only with the events among them. */
VGK_API void vgk_ship_advance(struct vgk_ship *game, uint64_t clocks);

VGK_API vgk_rgb444 vgk_ship_pixel(const struct vgk_ship *game, int x, int y);
VGK_API void vgk_ship_row(const struct vgk_ship *game, int y, vgk_rgb444 *row);

VGK_END_DECLS

#endif
