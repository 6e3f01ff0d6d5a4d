/* How a set of pins has behaved on the survey's tape, from the first edge of its hsync. */
#ifndef VGAKIT_WAVE_CONDUCT_H
#define VGAKIT_WAVE_CONDUCT_H

#include "wave/survey.h"

/* Where the lit area lies, in ticks from a sync's rising edge. It starts as 0. */
struct vgk_outline {
    uint64_t left, right; /* the least and the most, from that of hsync */
    uint64_t top;         /* from that of vsync to the next light, the last time */
};

struct vgk_conduct {
    struct vgk_outline outline;
    uint64_t lit_lines;
    bool lit_in_sync, enabled_in_sync; /* for much of the time that hsync pulses */
    uint64_t enable_edges;
    uint64_t lit_outside;  /* states with color while the enable is off */
    uint64_t shared_edges; /* the enable and the light came on, or went off, in one instant */
    uint64_t fingerprint;  /* of all states and their times */
};

bool vgk_conduct_of(const struct vgk_survey *survey, const struct vgk_pinout *pinout,
                    struct vgk_conduct *conduct, struct vgk_error *error);

#endif
