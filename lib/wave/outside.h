/* A design's pins may leave it on a bus such as "pmod", while only its inner signals have telling
 * names. Those are often a pipeline stage apart, so the pins outside have the last word. */
#ifndef VGAKIT_WAVE_OUTSIDE_H
#define VGAKIT_WAVE_OUTSIDE_H

#include "wave/nameless.h"
#include "wave/trial.h"

/* Start with the first three, and the rest zeroed. */
struct vgk_outside {
    struct vgk_survey *survey;
    const struct vgk_clues *clues;
    const struct vgk_wishes *wishes;
    struct vgk_pool pool;
};

/* Follows the signals around the named syncs. There must be at least one reading. */
bool vgk_outside_follow(struct vgk_outside *outside, const struct vgk_readings *readings,
                        struct vgk_error *error);

/* False while it may hold other syncs than the ruling's, which takes a whole frame to tell. */
bool vgk_outside_is_settled(const struct vgk_outside *outside, const struct vgk_ruling *ruling);

/* Sets the pins to those syncs, with any color that is named beside them. False without them. */
bool vgk_outside_find_syncs(const struct vgk_outside *outside, const struct vgk_ruling *ruling,
                            struct vgk_pinout *pins);

#endif
