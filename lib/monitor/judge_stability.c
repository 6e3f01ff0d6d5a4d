#include "monitor/judge.h"
#include <inttypes.h>

static bool add_unstable(const struct vgk_trial *trial, double time, const char *what,
                         const char *unit, int usual, int odd) {
    if (odd == usual || odd == VGK_UNMEASURED || usual == VGK_UNMEASURED)
        return false;
    struct vgk_finding *finding = vgk_trial_add(trial, VGK_FINDING_UNSTABLE, VGK_ERROR, time);
    finding->expected.number = usual;
    finding->measured.number = odd;
    VGK_SAY(finding->message,
            "%s is %d %s here, and %d elsewhere. A monitor would show a picture that tears or "
            "jumps, or lose it.",
            what, odd, unit, usual);
    VGK_SAY(finding->hint, "look for a counter that other logic resets or stalls, a reset that "
                           "comes back, or a signal that crosses clock domains");
    return true;
}

bool vgk_judge_stability(const struct vgk_trial *trial, const struct vgk_stretch *other) {
    const struct vgk_lock *usual = &trial->stretch->lock, *odd = &other->lock;
    int total = trial->report->h.total, sync = vgk_lock_pixels_in(usual, usual->line.sync_ticks);
    double line_ticks = other->odd_line.count ? other->odd_line.size : odd->line.line_ticks;
    double sync_ticks = other->odd_sync.count ? other->odd_sync.size : odd->line.sync_ticks;
    return add_unstable(trial, other->odd_line.count ? other->odd_line.time : other->start,
                        "A line", "pixels", total, vgk_lock_pixels_in(usual, line_ticks)) ||
           add_unstable(trial, other->odd_sync.count ? other->odd_sync.time : other->start,
                        "The hsync pulse", "pixels", sync, vgk_lock_pixels_in(usual, sync_ticks)) ||
           add_unstable(trial, other->start, "A frame", "lines", usual->v_total, odd->v_total) ||
           add_unstable(trial, other->start, "The vsync pulse", "lines", usual->v_sync,
                        odd->v_sync);
}

static void judge_lost_sync(const struct vgk_trial *trial, const char *name,
                            struct vgk_incident lost) {
    if (!lost.count)
        return;
    struct vgk_finding *finding = vgk_trial_add(trial, VGK_FINDING_UNSTABLE, VGK_ERROR, lost.time);
    VGK_SAY(finding->expected.text, "steady pulses");
    VGK_SAY(finding->measured.text, "none");
    VGK_SAY(finding->message, "%s stops pulsing. A monitor would lose the picture.", name);
    VGK_SAY(finding->hint, "look for a clock that stops, a reset that comes back, or a counter "
                           "that misses its end value");
}

static void judge_glitch(const struct vgk_trial *trial, const char *name,
                         struct vgk_incident glitch) {
    if (!glitch.count)
        return;
    struct vgk_finding *finding =
        vgk_trial_add(trial, VGK_FINDING_GLITCH, VGK_WARNING, glitch.time);
    finding->expected.number = 1;
    finding->measured.number = round(glitch.size / trial->stretch->lock.pixel_ticks * 1e3) / 1e3;
    VGK_SAY(finding->message,
            "%s has %" PRIu64 " spike%s, the first %.2g of a pixel long. A monitor may take one "
            "for a sync pulse, and the picture would jump.",
            name, glitch.count, vgk_plural((double)glitch.count), finding->measured.number);
    VGK_SAY(finding->hint, "drive %s from a register, and not straight from a comparison", name);
}

static void judge_unknown_sync(const struct vgk_trial *trial, const char *name,
                               struct vgk_incident unknown) {
    if (!unknown.count)
        return;
    struct vgk_finding *finding = vgk_trial_add_unknown(trial, unknown.time);
    VGK_SAY(finding->message,
            "%s becomes X or Z after start-up. On a board its level is anyone's "
            "guess, and a monitor may lose the picture.",
            name);
    VGK_SAY(finding->hint, "look for two drivers, or a register with no reset or start value");
}

void vgk_judge_incidents(const struct vgk_trial *trial) {
    const struct vgk_monitor *monitor = trial->monitor;
    judge_lost_sync(trial, "hsync", monitor->hsync_lost);
    if (!monitor->hsync_lost.count)
        judge_lost_sync(trial, "vsync", monitor->vsync_lost);
    judge_glitch(trial, "hsync", monitor->hsync_glitch);
    judge_glitch(trial, "vsync", monitor->separator.glitch);
    judge_unknown_sync(trial, "hsync", monitor->hsync_unknown);
    judge_unknown_sync(trial, "vsync", monitor->separator.unknown);
}
