/* Video pins whose names say nothing, such as a logic analyzer's D0 to D7, found by what they do.
 */
#ifndef VGAKIT_WAVE_NAMELESS_H
#define VGAKIT_WAVE_NAMELESS_H

#include "wave/meaning.h"
#include "wave/request.h"
#include "wave/survey.h"

constexpr int VGK_MAX_POOL_BITS = 512;

/* The bits of the outermost signals. Those of one signal stand together, top bit first. */
struct vgk_pool {
    size_t count;
    struct vgk_bit at[VGK_MAX_POOL_BITS];
};

/* Follows them in the survey. With a sync, they are only that sync's numbered siblings. */
bool vgk_pool_gather(struct vgk_pool *pool, struct vgk_survey *survey, const struct vgk_bit *sync,
                     struct vgk_error *error);

/* The same for the signals, down to a depth, whose names do not say which pins they are. */
bool vgk_pool_gather_unnamed(struct vgk_pool *pool, struct vgk_survey *survey, int deepest,
                             struct vgk_error *error);

struct vgk_sync_pair {
    bool has_hsync, has_vsync, has_twin;
    struct vgk_bit hsync, vsync;
    struct vgk_bit twin; /* another hsync that is just as good */
};

/* Finds the syncs that the wishes leave open. */
struct vgk_sync_pair vgk_pool_find_syncs(const struct vgk_pool *pool,
                                         const struct vgk_survey *survey,
                                         const struct vgk_wishes *wishes);

/* Fills in the color of a pinout that has its syncs. False where no bits act like one. */
bool vgk_pool_find_color(const struct vgk_pool *pool, const struct vgk_survey *survey,
                         struct vgk_pinout *pinout);

/* Whether two bits are of one bus, or their names differ in their numbers only. */
bool vgk_are_siblings(struct vgk_signal_list signals, struct vgk_bit a, struct vgk_bit b);

#endif
