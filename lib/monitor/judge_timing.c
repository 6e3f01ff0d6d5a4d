#include "monitor/judge.h"
#include <stdlib.h>

struct axis_words {
    enum vgk_finding_id total_id, sync_id, polarity_id;
    const char *period, *unit, *sync, *counter;
    const char *total_effect, *sync_effect;
};

static const struct axis_words across = {
    VGK_FINDING_H_TOTAL,
    VGK_FINDING_H_SYNC,
    VGK_FINDING_H_POLARITY,
    "line",
    "pixel",
    "hsync",
    "x",
    "A flat panel samples such a line off its pixels: it would show bands of blur, or no picture.",
    "A monitor that times the picture from the pulse's end would shift it sideways.",
};

static const struct axis_words down = {
    VGK_FINDING_V_TOTAL,
    VGK_FINDING_V_SYNC,
    VGK_FINDING_V_POLARITY,
    "frame",
    "line",
    "vsync",
    "y",
    "A monitor knows a mode by its lines: it may shift or crop the picture, or refuse it.",
    "A monitor may shift the picture up or down, or take the signal for another mode.",
};

struct axis_case {
    const struct vgk_trial *trial;
    const struct axis_words *words;
    const struct vgk_axis_report *measured;
    const struct vgk_axis *expected;
};

static struct vgk_finding *add_count(const struct axis_case *axis, enum vgk_finding_id id,
                                     int expected, int measured) {
    const struct vgk_trial *trial = axis->trial;
    struct vgk_finding *finding = vgk_trial_add(trial, id, VGK_ERROR, trial->stretch->start);
    finding->expected.number = expected;
    finding->measured.number = measured;
    return finding;
}

static void judge_total(const struct axis_case *axis) {
    const struct axis_words *words = axis->words;
    const struct vgk_axis *mode = axis->expected;
    int total = axis->measured->total;
    if (total == VGK_UNMEASURED || total == mode->total)
        return;
    struct vgk_finding *finding = add_count(axis, words->total_id, mode->total, total);
    VGK_SAY(finding->message, "A %s is %d %ss, and %s has %d. %s", words->period, total,
            words->unit, axis->trial->report->mode.name, mode->total, words->total_effect);
    if (abs(total - mode->total) == 1)
        VGK_SAY(finding->hint,
                "the counter seems to run 0..%d, and should run 0..%d: wrap with `if (%s == %d) %s "
                "<= 0`%s",
                total - 1, mode->total - 1, words->counter, mode->total - 1, words->counter,
                words == &down && total < mode->total ? ", and only at the end of a line" : "");
    else
        VGK_SAY(finding->hint,
                "check the constants: %d visible + %d front porch + %d sync + %d back porch = %d, "
                "so the counter wraps at `%s == %d`",
                mode->active, mode->front, mode->sync, mode->back, mode->total, words->counter,
                mode->total - 1);
}

static void judge_sync(const struct axis_case *axis) {
    const struct axis_words *words = axis->words;
    const struct vgk_axis *mode = axis->expected;
    int sync = axis->measured->sync, start = mode->active + mode->front;
    if (sync == VGK_UNMEASURED || sync == mode->sync)
        return;
    struct vgk_finding *finding = add_count(axis, words->sync_id, mode->sync, sync);
    VGK_SAY(finding->message, "The %s pulse is %d %s%s long, and %s has %d. %s", words->sync, sync,
            words->unit, vgk_plural(sync), axis->trial->report->mode.name, mode->sync,
            words->sync_effect);
    const char *cause = sync == mode->sync + 1   ? "look for `<=` in place of `<`"
                        : sync == mode->sync - 1 ? "look for `>` in place of `>=`"
                        : sync == 0              ? "the pulse seems to count pixels, and not lines"
                        : sync == 1              ? "look for `==` in place of a range"
                                                 : "check the constants";
    VGK_SAY(finding->hint, "%s: with the picture at 0, the pulse is `%s >= %d && %s < %d`", cause,
            words->counter, start, words->counter, start + mode->sync);
}

static void judge_polarity(const struct axis_case *axis) {
    const struct vgk_trial *trial = axis->trial;
    bool positive = axis->expected->sync_positive;
    if (axis->measured->sync_positive != !positive)
        return;
    struct vgk_finding *finding =
        vgk_trial_add(trial, axis->words->polarity_id, VGK_WARNING, trial->stretch->start);
    VGK_SAY(finding->expected.text, "%s", vgk_polarity_name(positive));
    VGK_SAY(finding->measured.text, "%s", vgk_polarity_name(!positive));
    VGK_SAY(finding->message,
            "%s is %s, and %s has it %s. Most monitors accept that, but some tell modes apart by "
            "it and would size the picture wrongly.",
            axis->words->sync, finding->measured.text, trial->report->mode.name,
            finding->expected.text);
    VGK_SAY(finding->hint, "invert %s: it should be %d during the pulse", axis->words->sync,
            positive);
}

static void judge_clock(const struct vgk_trial *trial) {
    const struct vgk_lock *lock = &trial->stretch->lock;
    double hz = vgk_lock_pixel_hz(lock, &trial->monitor->desc);
    double mode_hz = (double)lock->mode->pixel_clock_hz, off = hz / mode_hz - 1;
    if (isnan(hz) || fabs(off) <= 0.005)
        return;
    bool real = vgk_lock_rate_is_real(lock, hz), far = fabs(off) > 0.05;
    struct vgk_finding *finding = vgk_trial_add(trial, VGK_FINDING_CLOCK_RATE,
                                                !real ? VGK_NOTE
                                                : far ? VGK_ERROR
                                                      : VGK_WARNING,
                                                trial->stretch->start);
    finding->expected.number = mode_hz;
    finding->measured.number = hz >= 1e3 ? round(hz) : hz;
    if (!real) {
        VGK_SAY(finding->message,
                "The time scale makes the pixel clock %.4g Hz, which is plainly "
                "not real, so the rate is not judged.",
                hz);
        VGK_SAY(finding->hint, "give the design's input clock, as in --clock 100MHz, or a real "
                               "`timescale and period in the testbench");
        return;
    }
    VGK_SAY(finding->message, "The pixel clock is %.3f MHz, %.2f%% %s the %.3f MHz of %s. %s",
            hz / 1e6, fabs(off) * 100, off > 0 ? "above" : "below", mode_hz / 1e6, lock->mode->name,
            far ? "A monitor would likely say that the signal is out of range."
                : "The standard allows 0.5%, but most monitors lock to it.");
    VGK_SAY(finding->hint,
            far ? "check the divider or the PLL; if only the testbench's clock is off, give the "
                  "real input clock with --clock"
                : "`vgakit clock` finds a nearer PLL setting; --allow clock-rate accepts this one");
}

static void judge_vsync_phase(const struct vgk_trial *trial) {
    const struct vgk_mode *mode = trial->stretch->lock.mode;
    int offset = trial->report->vsync_offset_px;
    if (!vgk_mode_aligns_vsync(mode) || mode->interlaced || offset == 0 || offset == VGK_UNMEASURED)
        return;
    struct vgk_finding *finding =
        vgk_trial_add(trial, VGK_FINDING_VSYNC_PHASE, VGK_WARNING, trial->stretch->start);
    finding->expected.number = 0;
    finding->measured.number = offset;
    VGK_SAY(
        finding->message,
        "vsync changes %d pixel%s %s the hsync edge, and CTA-861 puts it on that edge. A TV may "
        "take the signal for interlaced, or shift it by a line.",
        abs(offset), vgk_plural(offset), offset > 0 ? "after" : "before");
    VGK_SAY(finding->hint, "update vsync where the hsync pulse starts: `if (x == %d)`",
            mode->h.active + mode->h.front);
}

static void judge_unknown_mode(const struct vgk_trial *trial) {
    const struct vgk_report *report = trial->report;
    struct vgk_finding *finding =
        vgk_trial_add(trial, VGK_FINDING_UNKNOWN_MODE, VGK_WARNING, trial->stretch->start);
    VGK_SAY(finding->expected.text, "a known mode");
    if (report->v.total == VGK_UNMEASURED)
        VGK_SAY(finding->measured.text, "%d pixels a line", report->h.total);
    else
        VGK_SAY(finding->measured.text, "%dx%d in all", report->h.total, report->v.total);
    VGK_SAY(finding->message,
            "No known mode is near %s. A CRT may show it, and a flat panel only if its line and "
            "frame rates pass for a mode's. The picture is the whole raster.",
            finding->measured.text);
    VGK_SAY(finding->hint, "compare with `vgakit mode --list`, or name the intended mode, formula "
                           "or modeline with --mode");
}

/* Where lengths vary, the mode's may be among them, and then the count itself is no fault. */
static bool varies_around(const struct vgk_lock *lock, struct vgk_incident odd, int expected) {
    return odd.count && vgk_lock_pixels_in(lock, odd.size) == expected;
}

void vgk_judge_timing(const struct vgk_trial *trial) {
    const struct vgk_stretch *stretch = trial->stretch;
    const struct vgk_mode *mode = stretch->lock.mode;
    if (!mode) {
        if (!stretch->irregular)
            judge_unknown_mode(trial);
        return;
    }
    const struct axis_case h = {trial, &across, &trial->report->h, &mode->h};
    const struct axis_case v = {trial, &down, &trial->report->v, &mode->v};
    if (!varies_around(&stretch->lock, stretch->odd_line, mode->h.total))
        judge_total(&h);
    if (!varies_around(&stretch->lock, stretch->odd_sync, mode->h.sync))
        judge_sync(&h);
    judge_polarity(&h);
    judge_total(&v);
    judge_sync(&v);
    judge_polarity(&v);
    judge_clock(trial);
    judge_vsync_phase(trial);
}
