/* Groups the stretches by mode, and has the usual one of each group judged. */
#include "monitor/judge.h"

/* Stretches from first up to end, which are all meant to be one mode. */
struct group {
    size_t first, end;
};

static double in_ns(const struct vgk_trial *trial, double time) {
    return ((double)trial->monitor->origin_ticks + time) * trial->tick_ns;
}

struct vgk_finding *vgk_trial_add(const struct vgk_trial *trial, enum vgk_finding_id id,
                                  enum vgk_severity severity, double time) {
    return vgk_report_add(trial->report, id, severity, in_ns(trial, time));
}

struct vgk_finding *vgk_trial_add_unknown(const struct vgk_trial *trial, double time) {
    struct vgk_finding *finding = vgk_trial_add(trial, VGK_FINDING_UNKNOWN_VALUE, VGK_ERROR, time);
    VGK_SAY(finding->expected.text, "0 or 1");
    VGK_SAY(finding->measured.text, "X or Z");
    return finding;
}

static struct vgk_trial trial_of(const struct vgk_monitor *monitor,
                                 const struct vgk_stretch *stretch, struct vgk_report *report) {
    const struct vgk_monitor_desc *desc = &monitor->desc;
    double tick_s = desc->source.tick_s > 0 ? desc->source.tick_s : NAN;
    if (desc->clock_hz && desc->source.clock_ticks[0] > 0)
        tick_s = 1 / ((double)desc->clock_hz * desc->source.clock_ticks[0]);
    else if (stretch && (desc->clock_hz || (desc->assume_mode_clock && stretch->lock.mode)))
        tick_s = 1 / (vgk_lock_pixel_hz(&stretch->lock, desc) * stretch->lock.pixel_ticks);
    return (struct vgk_trial){monitor, stretch, report, tick_s * 1e9};
}

/* Where a line is a whole number of samples, its pulse is known to one sample only. */
static int hsync_px(const struct vgk_lock *lock) {
    const struct vgk_line_timing *line = &lock->line;
    bool could_be_right =
        lock->mode && line->sample_ticks > 0 &&
        fabs(remainder(line->line_ticks / line->sample_ticks, 1)) <= 0.01 &&
        fabs(line->sync_ticks - lock->mode->h.sync * lock->pixel_ticks) < 0.99 * line->sample_ticks;
    return could_be_right ? lock->mode->h.sync : vgk_lock_pixels_in(lock, line->sync_ticks);
}

static int vsync_offset_px(const struct vgk_lock *lock) {
    double ticks = lock->vsync_offset_ticks;
    if (isnan(ticks))
        return VGK_UNMEASURED;
    /* Half a pixel, or a sample, is no offset. */
    return fabs(ticks) <= lock->line.sample_ticks ? 0
                                                  : vgk_lock_pixels_in(lock, ticks * (1 - 1e-6));
}

static void report_measurements(const struct vgk_trial *trial) {
    const struct vgk_lock *lock = &trial->stretch->lock;
    struct vgk_report *report = trial->report;
    report->has_mode = lock->mode != nullptr;
    report->mode = lock->mode ? *lock->mode : (struct vgk_mode){};
    report->h = (struct vgk_axis_report){lock->h_total, hsync_px(lock), lock->line.positive,
                                         VGK_UNMEASURED};
    report->v =
        (struct vgk_axis_report){lock->v_total, lock->v_sync, lock->v_positive, VGK_UNMEASURED};
    report->vsync_offset_px = vsync_offset_px(lock);
    double hz = vgk_lock_pixel_hz(lock, &trial->monitor->desc);
    report->pixel_clock_hz = vgk_lock_rate_is_real(lock, hz) ? hz : NAN;
    report->refresh_hz = lock->v_total > 0 ? report->pixel_clock_hz * (1 + lock->interlaced) /
                                                 lock->h_total / lock->v_total
                                           : NAN;
}

static bool near(double a, double b) {
    return fabs(a - b) <= 0.03 * fmax(a, b);
}

/* Apart by no more than a fault would explain. */
static bool one_family(const struct vgk_stretch *first, const struct vgk_stretch *second) {
    const struct vgk_lock *a = &first->lock, *b = &second->lock;
    bool counted = a->v_total != VGK_UNMEASURED && b->v_total != VGK_UNMEASURED;
    bool two_modes = a->mode && b->mode && a->mode != b->mode;
    return near(a->line.line_ticks, b->line.line_ticks) &&
           (!counted || near(a->v_total, b->v_total)) &&
           !(two_modes && (a->line.positive != b->line.positive || a->v_positive != b->v_positive));
}

/* A single frame is a mode of its own only at either end of the run, where it may be cut short. */
static bool is_steady(const struct vgk_monitor *monitor, size_t index) {
    const struct vgk_stretch *stretch = &monitor->stretches[index];
    bool at_an_end = index == 0 || index + 1 == monitor->stretch_count;
    return stretch->periods >= 2 || (at_an_end && !stretch->irregular && stretch->lock.mode);
}

/* The odd frames between two modes belong to neither: they are the change itself. */
static struct group group_from(const struct vgk_monitor *monitor, size_t first, size_t *next) {
    const struct vgk_stretch *anchor = nullptr;
    struct group group = {first, monitor->stretch_count};
    size_t steady_end = first;
    for (*next = first; *next < monitor->stretch_count; ++*next) {
        if (!is_steady(monitor, *next))
            continue;
        if (anchor && !one_family(anchor, &monitor->stretches[*next])) {
            group.end = steady_end;
            break;
        }
        anchor = &monitor->stretches[*next];
        steady_end = *next + 1;
    }
    return group;
}

static double weight_of(const struct vgk_stretch *stretch) {
    const struct vgk_lock *lock = &stretch->lock;
    bool standard = lock->mode && lock->h_total == lock->mode->h.total &&
                    lock->v_total == lock->mode->v.total && lock->v_sync == lock->mode->v.sync;
    return (double)stretch->periods + 0.4 * standard + 0.3 * !stretch->irregular +
           0.2 * (lock->mode != nullptr);
}

static const struct vgk_stretch *usual_stretch(const struct vgk_monitor *monitor,
                                               struct group group) {
    const struct vgk_stretch *usual = &monitor->stretches[group.first];
    for (size_t i = group.first; i < group.end; i++)
        usual =
            weight_of(&monitor->stretches[i]) > weight_of(usual) ? &monitor->stretches[i] : usual;
    return usual;
}

static void judge_stability(const struct vgk_trial *trial, struct group group) {
    for (size_t i = group.first; i < group.end; i++) {
        if (vgk_judge_stability(trial, &trial->monitor->stretches[i]))
            return;
    }
}

static const char *name_of(const struct vgk_stretch *stretch) {
    return stretch->lock.mode ? stretch->lock.mode->name : "an unknown mode";
}

static void judge_mode_change(const struct vgk_trial *trial, const struct vgk_stretch *before) {
    struct vgk_finding *finding =
        vgk_trial_add(trial, VGK_FINDING_MODE_CHANGE, VGK_NOTE, trial->stretch->start);
    VGK_SAY(finding->expected.text, "%s", name_of(before));
    VGK_SAY(finding->measured.text, "%s", name_of(trial->stretch));
    VGK_SAY(finding->message,
            "The signal changes from %s (%d pixels a line) to %s (%d). A monitor would go dark for "
            "a moment. Each stretch is judged on its own.",
            name_of(before), before->lock.h_total, name_of(trial->stretch),
            trial->stretch->lock.h_total);
    VGK_SAY(finding->hint, "if the design has one mode only, look at what selects its constants");
}

static void judge_length(const struct vgk_trial *trial) {
    const struct vgk_lock *lock = &trial->stretch->lock;
    if (trial->monitor->periods > 0 || lock->v_total != VGK_UNMEASURED)
        return;
    struct vgk_finding *finding =
        vgk_trial_add(trial, VGK_FINDING_TOO_SHORT, VGK_WARNING, trial->monitor->now);
    finding->expected.number = 2;
    finding->measured.number = 1;
    VGK_SAY(finding->message,
            "The run holds one vsync pulse, and it takes two to count a frame's lines. %s",
            trial->monitor->frames ? "The picture is placed as if their number were right."
                                   : "It holds no complete picture either.");
    VGK_SAY(finding->hint, "let the simulation run for two frames or more");
}

static bool has_vsync(const struct vgk_monitor *monitor) {
    return monitor->periods > 0 || monitor->stretches[0].lock.v_positive != VGK_UNMEASURED;
}

bool vgk_judge(struct vgk_monitor *monitor, struct vgk_report *report, struct vgk_error *error) {
    const struct vgk_axis_report nothing = {VGK_UNMEASURED, VGK_UNMEASURED, VGK_UNMEASURED,
                                            VGK_UNMEASURED};
    *report = (struct vgk_report){.frames = monitor->frames,
                                  .picture_time_ns = NAN,
                                  .pixel_clock_hz = NAN,
                                  .refresh_hz = NAN,
                                  .h = nothing,
                                  .v = nothing,
                                  .vsync_offset_px = VGK_UNMEASURED};
    struct vgk_trial trial = trial_of(monitor, vgk_last_stretch(monitor), report);
    if (!trial.stretch || !has_vsync(monitor)) {
        if (trial.stretch)
            report_measurements(&trial);
        return vgk_judge_silence(&trial, error);
    }
    const struct vgk_stretch *before = nullptr;
    for (size_t next = 0; next < monitor->stretch_count; before = trial.stretch) {
        struct group group = group_from(monitor, next, &next);
        trial = trial_of(monitor, usual_stretch(monitor, group), report);
        report_measurements(&trial);
        if (before)
            judge_mode_change(&trial, before);
        judge_stability(&trial, group);
        vgk_judge_timing(&trial);
        vgk_judge_picture(&trial);
    }
    if (monitor->shown_color)
        report->picture_time_ns =
            in_ns(&trial, fmax(0, monitor->shown.row_starts[monitor->shown.first_row]));
    vgk_judge_incidents(&trial);
    judge_length(&trial);
    return true;
}
