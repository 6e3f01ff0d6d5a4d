/* Whack-a-mole, as on a Nexys 4 DDR at 100 MHz, clock for clock. Set `inputs`, advance, and read
 * the rest. Switch bounce and the scanning of the digits are not modeled. Part of vgakit-core. */
#ifndef VGAKIT_MOLE_H
#define VGAKIT_MOLE_H

#include <vgakit/lfsr.h>
#include <vgakit/panel.h>
#include <vgakit/synchronizer.h>

VGK_BEGIN_DECLS

#define VGK_MOLE_CLOCK_HZ 100000000
#define VGK_MOLE_WIDTH 640
#define VGK_MOLE_HEIGHT 480

/* Switch N is bit N of the inputs. */
enum { VGK_MOLE_SWITCHES = 0xFFFF, VGK_MOLE_RESET = 1 << 16 };

struct vgk_mole {
    uint32_t inputs;

    uint64_t clock; /* edges so far */
    uint16_t moles; /* bit N is set while mole N is up */
    uint8_t score, seconds_left, spawns;
    bool game_over;

    /* The rest is private. */
    bool scoring;
    uint16_t rising;
    uint64_t start_edge, spawn_edge, expiry_edge, second_edge;
    struct vgk_lfsr random;
    struct vgk_synchronizer switches;
};

struct vgk_mole_pins {
    uint16_t leds;
    bool game_over_led;
    uint8_t segments[8]; /* active low, a in bit 6: the score on 7 to 5, the time on 2 to 0 */
};

VGK_API void vgk_mole_init(struct vgk_mole *game);

/* The same as this many single clocks, in a time that grows only with the events among them. */
VGK_API void vgk_mole_advance(struct vgk_mole *game, uint64_t clocks);

VGK_API vgk_rgb444 vgk_mole_pixel(const struct vgk_mole *game, int x, int y);
VGK_API void vgk_mole_row(const struct vgk_mole *game, int y, vgk_rgb444 *row);
VGK_API struct vgk_mole_pins vgk_mole_read_pins(const struct vgk_mole *game);

/* The game-over LED stands to the left of the sixteen. */
VGK_API struct vgk_panel vgk_mole_panel(const struct vgk_mole *game);

VGK_END_DECLS

#endif
