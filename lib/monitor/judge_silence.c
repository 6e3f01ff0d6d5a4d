#include "monitor/judge.h"

enum { START_UP_EDGES = 16 };

/* Line pulses, with far longer ones among them, are both syncs on one wire. */
static bool carries_composite(const struct vgk_track *track, bool *composite,
                              struct vgk_error *error) {
    struct vgk_lines lines = {};
    const struct vgk_line_span span = {track, 0, INFINITY, false};
    bool done = track->count == 0 || vgk_lines_discover(&lines, &span, 0, error);
    *composite = false;
    for (size_t i = START_UP_EDGES; i < lines.count; i++)
        *composite |= lines.widths[i] > 3 * lines.timing.sync_ticks &&
                      lines.widths[i] < 30 * lines.timing.line_ticks;
    vgk_lines_free(&lines);
    return done;
}

static const char *state_of(const struct vgk_track *track) {
    uint32_t value = track->count ? track->values[track->count - 1] : VGK_TRACK_UNKNOWN;
    return value == VGK_TRACK_UNKNOWN ? "X or Z" : value ? "high" : "low";
}

/* In frames of the mode that the lines suggest, or else of 1/60 s. NAN with neither. */
static double run_in_frames(const struct vgk_trial *trial) {
    const struct vgk_lock *lock = trial->stretch ? &trial->stretch->lock : nullptr;
    if (lock)
        return trial->monitor->now / lock->line.line_ticks /
               (lock->mode ? lock->mode->v.total : 525);
    return trial->monitor->now * trial->tick_ns * 60e-9;
}

static void describe_run(char *text, size_t size, const struct vgk_trial *trial) {
    double frames = run_in_frames(trial);
    char time[32];
    vgk_describe_time(time, sizeof time, trial->monitor->now * trial->tick_ns);
    if (isnan(trial->tick_ns))
        VGK_SAY(time, "%.0f ticks", trial->monitor->now);
    if (isnan(frames))
        snprintf(text, size, "The run lasts %s.", time);
    else
        snprintf(text, size, "The run lasts %s, which is %.3g frames%s.", time, frames,
                 trial->stretch ? "" : " at 60 Hz");
}

static const char *likely_cause(const struct vgk_trial *trial, const struct vgk_track *silent,
                                bool composite) {
    const struct vgk_separator *separator = &trial->monitor->separator;
    if (composite)
        return "the other wire carries composite sync, and VGA takes hsync and vsync on a wire "
               "each: bring out both";
    if (separator->hsync_edges > 0 &&
        separator->vsync_edges > 4 * separator->hsync_edges + START_UP_EDGES)
        return "vsync toggles faster than hsync: the two seem swapped, or name them with --hsync "
               "and --vsync";
    if (state_of(silent)[0] == 'X')
        return "give the counters a reset or a start value, and check that the output is connected";
    if (run_in_frames(trial) < 1)
        return "let the simulation run longer: two frames are 34 ms at 60 Hz";
    return trial->stretch
               ? "check that the line counter steps at the end of each line, and is wide "
                 "enough to reach the pulse"
               : "check that the clock runs, that reset is released and has the right "
                 "polarity, and that the counter is wide enough to reach the pulse";
}

bool vgk_judge_silence(const struct vgk_trial *trial, struct vgk_error *error) {
    const struct vgk_monitor *monitor = trial->monitor;
    const struct vgk_separator *separator = &monitor->separator;
    bool has_hsync = trial->stretch != nullptr,
         has_vsync = !has_hsync && separator->vsync_edges > 1;
    const struct vgk_track *silent = has_hsync ? &monitor->vsync : &monitor->hsync;
    bool composite;
    if (!carries_composite(has_hsync ? &monitor->hsync : &monitor->vsync, &composite, error))
        return false;
    char run[128];
    describe_run(run, sizeof run, trial);
    struct vgk_finding *finding =
        vgk_trial_add(trial, VGK_FINDING_NO_SYNC, VGK_ERROR, monitor->now);
    VGK_SAY(finding->expected.text, "pulses");
    VGK_SAY(finding->measured.text, "%s", has_hsync ? "no vsync" : has_vsync ? "no hsync" : "none");
    const char *which = has_hsync   ? "vsync never pulses"
                        : has_vsync ? "hsync never pulses"
                                    : "Neither hsync nor vsync pulses";
    VGK_SAY(finding->message, "%s: %s ends %s%s. %s A monitor would say that there is no signal.",
            which, has_hsync || has_vsync ? "it" : "hsync", state_of(silent),
            composite ? ", and the other wire carries composite sync" : "", run);
    VGK_SAY(finding->hint, "%s", likely_cause(trial, silent, composite));
    return true;
}
