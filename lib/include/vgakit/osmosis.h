/* Osmosis, as on a Basys 3 at 25 MHz: sort the molecules by opening a membrane. Set `inputs` and
 * `time`, advance, and read the rest. Buttons act at once, and everything else moves on the last
 * clock of each 800x525 frame. Part of vgakit-core. */
#ifndef VGAKIT_OSMOSIS_H
#define VGAKIT_OSMOSIS_H

#include <vgakit/lfsr.h>
#include <vgakit/molecules.h>
#include <vgakit/panel.h>

VGK_BEGIN_DECLS

#define VGK_OSMOSIS_CLOCK_HZ 25000000
#define VGK_OSMOSIS_FRAME_CLOCKS 420000
#define VGK_OSMOSIS_RED ((vgk_rgb444)0xF00)
#define VGK_OSMOSIS_BLUE ((vgk_rgb444)0x00F)

enum {
    VGK_OSMOSIS_START = 1 << 0,
    VGK_OSMOSIS_LEFT = 1 << 1,  /* lets blue through */
    VGK_OSMOSIS_RIGHT = 1 << 2, /* lets red through */
    VGK_OSMOSIS_RANDOMIZE = 1 << 3,
    VGK_OSMOSIS_SHOW_TIMER = 1 << 4,
    VGK_OSMOSIS_OPEN_BOTH = 1 << 5,
};

/* State N lights LED N. */
enum vgk_osmosis_state {
    VGK_OSMOSIS_SETUP,
    VGK_OSMOSIS_SCRAMBLE,
    VGK_OSMOSIS_PLAY,
    VGK_OSMOSIS_WIN,
    VGK_OSMOSIS_LOSE,
};

struct vgk_osmosis {
    uint32_t inputs;
    uint8_t time; /* a round's seconds, 1 to 255; 60 at first */

    uint8_t seconds_left;
    enum vgk_osmosis_state state;
    uint64_t clock; /* edges so far */
    struct vgk_dish dish;

    /* The rest is private. */
    uint32_t held, frame_clock, state_frames, sampling_frames;
    struct vgk_lfsr random;
    struct vgk_molecule starts[VGK_DISH_MOLECULES];
};

VGK_API void vgk_osmosis_init(struct vgk_osmosis *game);

/* The same as this many single clocks, in a time that grows only with the events among them. */
VGK_API void vgk_osmosis_advance(struct vgk_osmosis *game, uint64_t clocks);

VGK_API vgk_rgb444 vgk_osmosis_pixel(const struct vgk_osmosis *game, int x, int y);
VGK_API void vgk_osmosis_row(const struct vgk_osmosis *game, int y, vgk_rgb444 *row);
VGK_API struct vgk_panel vgk_osmosis_panel(const struct vgk_osmosis *game);

VGK_END_DECLS

#endif
