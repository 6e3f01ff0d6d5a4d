/* The ways to read a list of signals as a display, ranked by their names alone. */
#ifndef VGAKIT_WAVE_READINGS_H
#define VGAKIT_WAVE_READINGS_H

#include "wave/clues.h"
#include "wave/request.h"

constexpr int VGK_MAX_READINGS = 8;
constexpr int VGK_MAX_COLOR_CHOICES = 3;

/* What must be seen before an enable is taken to be at the pipeline stage of the other pins. */
enum vgk_proof {
    VGK_PROOF_NONE,
    VGK_PROOF_DARK_OUTSIDE, /* no color while it is off */
    VGK_PROOF_SHARED_EDGE,  /* that, and color that starts or ends in the same instant */
};

struct vgk_reading {
    int score;
    struct vgk_meaning anchor; /* of hsync */
    struct vgk_pinout pinout;  /* with the best color, and the enable before its proof */
    enum vgk_proof proof;
    size_t rival_count; /* colors that are named almost as well */
    struct vgk_part_bits rivals[VGK_MAX_COLOR_CHOICES][3];
};

/* Best first. There are none where a sync is neither named nor wished for. */
struct vgk_readings {
    size_t count;
    struct vgk_reading at[VGK_MAX_READINGS];
};

void vgk_readings_list(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                       struct vgk_readings *readings);

void vgk_pinout_drop_enable(struct vgk_pinout *pinout);

bool vgk_fail_no_sync(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                      struct vgk_error *error);
bool vgk_fail_two_displays(struct vgk_signal_list signals, const struct vgk_pinout *first,
                           const struct vgk_pinout *second, struct vgk_error *error);

#endif
