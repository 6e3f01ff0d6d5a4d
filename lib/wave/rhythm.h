/* How one bit moves: enough to tell a clock, a line sync and a frame sync from other signals. */
#ifndef VGAKIT_WAVE_RHYTHM_H
#define VGAKIT_WAVE_RHYTHM_H

#include <stdint.h>

enum vgk_level { VGK_LEVEL_UNKNOWN, VGK_LEVEL_LOW, VGK_LEVEL_HIGH };

/* Cycles in a row, each about as long as the first. */
struct vgk_run {
    uint64_t cycles, ticks, high_ticks;
};

/* Start with it zeroed. Of several levels at one time the last counts, once the time has passed. */
struct vgk_rhythm {
    enum vgk_level level, next_level;
    uint64_t next_time, edge_time, rise_time, usual_ticks;
    uint64_t edges, rises;
    uint64_t steady_cycles;  /* of all runs */
    uint64_t phase_ticks[2]; /* the latest whole low and high phases, or 0 */
    struct vgk_run run, longest;
};

/* Cycles that differ by up to slack_ticks, or by a small part, are of the same length. */
void vgk_rhythm_set(struct vgk_rhythm *rhythm, uint64_t time, enum vgk_level level,
                    uint64_t slack_ticks);

/* These are about the longest run, and 0 without one. */
double vgk_rhythm_period_ticks(const struct vgk_rhythm *rhythm);
double vgk_rhythm_duty(const struct vgk_rhythm *rhythm); /* of the shorter phase */
bool vgk_rhythm_pulses_high(const struct vgk_rhythm *rhythm);

/* Steady pulses that are far shorter than their pauses, as those of hsync are. */
bool vgk_rhythm_is_pulse_train(const struct vgk_rhythm *rhythm);

#endif
