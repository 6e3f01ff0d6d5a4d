/* beam-trace MODE column0|hsync LATENCY SCALE
 * Prints what a sync generator must show on each clock of a frame, from the C beam: the bits of
 * hsync, vsync, active and frame_start, then x and y. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/beam.h>
#include <vgakit/mode_text.h>

int main(int argc, char **argv) {
    struct vgk_mode mode;
    struct vgk_error error;
    if (argc != 5 || !vgk_mode_parse(argv[1], &mode, &error))
        return 2;
    bool aligned = strcmp(argv[2], "hsync") == 0;
    const struct vgk_beam_desc desc = {&mode, aligned ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0};
    long latency = strtol(argv[3], nullptr, 10), scale = strtol(argv[4], nullptr, 10);
    struct vgk_beam counters, pins;
    vgk_beam_init(&counters, &desc);
    vgk_beam_init(&pins, &desc);
    vgk_beam_seek(&pins, (uint64_t)((long)mode.h.total * mode.v.total - latency));
    for (; counters.frame == 0; vgk_beam_tick(&counters), vgk_beam_tick(&pins))
        printf("%d%d%d%d %ld %ld\n", pins.hsync, pins.vsync, pins.active,
               counters.x == 0 && counters.y == 0, counters.x / scale, counters.y / scale);
    return 0;
}
