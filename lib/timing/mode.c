/* What follows from a mode's figures. The table is in mode_find.c, so that firmware which brings
 * its own mode does not link it. */
#include "timing/figure.h"
#include <vgakit/mode.h>

bool vgk_mode_aligns_vsync(const struct vgk_mode *mode) {
    return mode->source == VGK_MODE_CTA && mode->h.active != 640;
}

uint64_t vgk_mode_refresh_millihz(const struct vgk_mode *mode) {
    uint64_t frame_ticks = (uint64_t)mode->h.total * mode->v.total;
    return vgk_divide_rounded(mode->pixel_clock_hz * (mode->interlaced ? 2000 : 1000), frame_ticks);
}

int vgk_axis_sync_start(const struct vgk_axis *axis) {
    return axis->active + axis->front;
}

int vgk_axis_sync_end(const struct vgk_axis *axis) {
    return axis->active + axis->front + axis->sync;
}

int vgk_counter_bits(uint32_t count) {
    int bits = 1;
    while (bits < 32 && (uint32_t)1 << bits < count)
        bits++;
    return bits;
}
