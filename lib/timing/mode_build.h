/* Turns figures that nobody has checked yet into a mode. */
#ifndef VGAKIT_TIMING_MODE_BUILD_H
#define VGAKIT_TIMING_MODE_BUILD_H

#include "timing/scan.h"
#include <vgakit/mode_custom.h>

struct vgk_raw_axis {
    int64_t active, front, sync, back;
    bool sync_positive;
};

/* An interlaced mode's vertical figures count the frame, as in a modeline. */
struct vgk_raw_mode {
    int64_t clock_hz;
    struct vgk_raw_axis h, v;
    bool interlaced;
};

bool vgk_mode_check_figure(const char *what, int64_t value, int64_t min, int64_t max,
                           struct vgk_mode_problem *problem);

/* Leaves the name empty. */
bool vgk_mode_build(const struct vgk_raw_mode *raw, struct vgk_mode *mode,
                    struct vgk_mode_problem *problem);

/* "PREFIX:WxH@R", or with no prefix "WxH@R". The size and rate are within the limits. */
void vgk_mode_set_name(struct vgk_mode *mode, const char *prefix, struct vgk_size_rate size);

#endif
