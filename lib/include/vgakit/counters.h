/* Where a mode's edges fall on the two counters of an HDL design. Part of vgakit-core.
 *
 * The counters are (0, 0) for the first visible pixel. Where color takes some clocks to compute
 * from them, the pins must change that many counts later: this is the latency. A start is the
 * first count with the new level, and an end is the first count without it. */
#ifndef VGAKIT_COUNTERS_H
#define VGAKIT_COUNTERS_H

#include <vgakit/beam.h>

VGK_BEGIN_DECLS

struct vgk_counters {
    int x_bits, y_bits;
    int active_start_x, active_end_x;
    int hsync_start_x, hsync_end_x;
    int vsync_start_y, vsync_end_y;
    int vsync_x; /* vsync changes at this count of those lines */
};

/* For a progressive mode, and a latency from 0 to one less than the horizontal total. */
VGK_API struct vgk_counters vgk_mode_counters(const struct vgk_mode *mode,
                                              enum vgk_vsync_phase phase, int latency);

VGK_END_DECLS

#endif
