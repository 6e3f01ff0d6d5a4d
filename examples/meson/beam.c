/* Follows the beam along one line of 640x480. It is both C and C++. */
#include <stdio.h>
#include <vgakit/beam.h>

int main(void) {
    struct vgk_beam_desc desc = {vgk_mode_find("640x480@60"), VGK_VSYNC_DEFAULT};
    struct vgk_beam beam;
    vgk_beam_init(&beam, &desc);
    for (bool hsync = beam.hsync; beam.y == 0; hsync = beam.hsync, vgk_beam_tick(&beam))
        if (beam.hsync != hsync)
            printf("hsync %s at column %d\n", beam.hsync ? "rises" : "falls", beam.x);
    return 0;
}
