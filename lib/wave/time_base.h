/* The clocks of a design, and the sample period of a capture. */
#ifndef VGAKIT_WAVE_TIME_BASE_H
#define VGAKIT_WAVE_TIME_BASE_H

#include "wave/survey.h"

constexpr int VGK_MAX_CLOCK_CANDIDATES = 96;

/* The likeliest input clock first. */
struct vgk_clock_candidates {
    size_t count;
    struct vgk_bit at[VGK_MAX_CLOCK_CANDIDATES];
    size_t named;       /* the first so many are called clocks; the others must prove it */
    bool first_is_sure; /* if it runs, it is the input clock, at whatever pace rows are written */
};

/* Adds to the clock that a table's rows may have given. Returns the first one's bit, or nullptr. */
const struct vgk_bit *vgk_time_base_clocks(const struct vgk_survey *survey,
                                           const struct vgk_clock_candidates *candidates,
                                           struct vgk_bit hsync, struct vgk_pins_info *info);

/* The coarsest grid of a usual sample rate that the taped times lie on, or 0. The times may have
 * been rounded to a power of ten. */
double vgk_time_base_sample_ticks(const struct vgk_survey *survey, struct vgk_bit hsync);

#endif
