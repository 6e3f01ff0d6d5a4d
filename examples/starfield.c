/* One 800x600 frame of our own sprite in front of the stars, as a PPM on standard output. */
#include <stdio.h>
#include <vgakit/beam.h>
#include <vgakit/flame.h>
#include <vgakit/lfsr.h>
#include <vgakit/starfield.h>
#include <vgakit/synchronizer.h>

static const uint32_t arrow[32] = {
    [20] = 0x00018000, 0x0003C000, 0x0007E000, 0x000FF000, 0x001FF800, 0x003FFC00,
    0x007FFE00,        0x00FFFF00, 0x01FFFF80, 0x03FFFFC0, 0x07F00FE0, 0x0FC003F0,
};

int main(void) {
    struct vgk_lfsr random = {.state = 0xACE1, .taps = VGK_LFSR16_TAPS, .bits = 16};
    vgk_lfsr_jump(&random, 1000000000); /* as if it had run for a billion clocks */

    struct vgk_sprite ship = {.rows = arrow, .x = (int)(random.state % 768), .y = 284};
    struct vgk_flame flame = {0};
    struct vgk_synchronizer button = {0};
    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){.mode = vgk_mode_find("800x600@60")});

    printf("P3 800 600 15\n");
    for (; beam.frame == 0; vgk_beam_tick(&beam)) {
        vgk_synchronizer_tick(&button, beam.y >= 100); /* pressed from line 100 on */
        ship.orient += vgk_synchronizer_rose(&button); /* one turn a press */
        if (!beam.active)
            continue;
        vgk_rgb444 color = vgk_starfield_pixel(beam.x, beam.y);
        if (vgk_flame_covers(&flame, &ship, beam.x, beam.y))
            color = VGK_FLAME_COLOR;
        if (vgk_sprite_covers(&ship, beam.x, beam.y))
            color = 0x4CF;
        printf("%d %d %d\n", color >> 8, color >> 4 & 15, color & 15);
    }
    return 0;
}
