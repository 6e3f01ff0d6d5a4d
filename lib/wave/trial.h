/* Puts the readings that names suggest to the test of what their signals do. */
#ifndef VGAKIT_WAVE_TRIAL_H
#define VGAKIT_WAVE_TRIAL_H

#include "wave/readings.h"
#include "wave/survey.h"

struct vgk_ruling {
    bool settled; /* more of the file would not change it */
    struct vgk_pinout pinout;
    const struct vgk_reading *reading;
    const struct vgk_reading *tied;     /* another display that is just as good, or nullptr */
    const struct vgk_reading *livelier; /* pulses where the chosen one is still, or nullptr */
    const struct vgk_reading *second;   /* another display that works too, or nullptr */
};

bool vgk_readings_follow(const struct vgk_readings *readings, struct vgk_survey *survey,
                         struct vgk_error *error);

/* The one reading with these syncs. Names may still give the pins that go with them, if the survey
 * has followed those. */
void vgk_readings_around(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                         const struct vgk_survey *survey, struct vgk_bit hsync,
                         struct vgk_bit vsync, struct vgk_readings *readings);

/* There must be at least one reading. */
bool vgk_readings_try(const struct vgk_readings *readings, const struct vgk_wishes *wishes,
                      const struct vgk_survey *survey, struct vgk_ruling *ruling,
                      struct vgk_error *error);

/* Whether this vsync has pulsed twice, so that a whole frame has been seen. */
bool vgk_has_seen_frame(const struct vgk_survey *survey, struct vgk_bit vsync);

#endif
