/* The parts of the verdict. Each adds its findings, and no consequence of an earlier one. */
#ifndef VGAKIT_MONITOR_JUDGE_H
#define VGAKIT_MONITOR_JUDGE_H

#include "monitor/finding.h"
#include "monitor/state.h"

struct vgk_trial {
    const struct vgk_monitor *monitor;
    const struct vgk_stretch *stretch; /* nullptr where there are no lines */
    struct vgk_report *report;         /* holds this stretch's measurements */
    double tick_ns;                    /* or NAN */
};

/* Adds a finding at a time of the tracks. */
struct vgk_finding *vgk_trial_add(const struct vgk_trial *trial, enum vgk_finding_id id,
                                  enum vgk_severity severity, double time);

/* The same for X or Z. Its message and hint are still to be written. */
struct vgk_finding *vgk_trial_add_unknown(const struct vgk_trial *trial, double time);

/* True, with a finding, where another stretch of the same mode is uneven or measures otherwise. */
bool vgk_judge_stability(const struct vgk_trial *trial, const struct vgk_stretch *other);

/* Syncs that stop, spike or become unknown, anywhere in the run. */
void vgk_judge_incidents(const struct vgk_trial *trial);

/* Counts, polarities, the clock and the vsync phase, against the stretch's mode. */
void vgk_judge_timing(const struct vgk_trial *trial);

/* The picture's size and place. It sets the report's offsets. */
void vgk_judge_picture(const struct vgk_trial *trial);

/* For a run in which a sync makes no pulse. */
bool vgk_judge_silence(const struct vgk_trial *trial, struct vgk_error *error);

#endif
