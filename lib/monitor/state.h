/* The monitor's state. monitor.c records the changes, frames.c measures them a frame at a time and
 * sorts the frames into stretches, and judge.c turns the stretches into findings. */
#ifndef VGAKIT_MONITOR_STATE_H
#define VGAKIT_MONITOR_STATE_H

#include "monitor/area.h"
#include "monitor/separator.h"

/* Frames in a row that measure alike. */
struct vgk_stretch {
    struct vgk_lock lock;
    double start;
    uint64_t periods; /* whole ones; 0 for the piece at the run's end */
    bool irregular, broken;
    struct vgk_incident odd_line, odd_sync, unknown_color;
    struct vgk_area color, enable;
};

/* More changes of timing than this are just `unstable`. */
constexpr int VGK_MAX_STRETCHES = 256;

struct vgk_monitor {
    struct vgk_monitor_desc desc;
    struct vgk_mode given_mode;

    bool started;
    uint64_t origin_ticks;
    struct vgk_pins pending; /* a later change at the same time replaces it */
    uint32_t levels;
    bool had_unknown_color; /* since the tracks were last cut */
    double now;
    struct vgk_track hsync, vsync, enable, color;
    struct vgk_separator separator;

    /* Until the first whole frame, the tracks also hold what came before the opening pulse. */
    bool has_opening, locked, retried;
    struct vgk_pulse opening;
    struct vgk_lines lines;
    struct vgk_sweep sweep;

    /* The latest complete picture, which is drawn only when someone asks. */
    struct vgk_sweep shown;
    const struct vgk_track *shown_color; /* &color or &earlier_color; nullptr for no picture */
    struct vgk_track earlier_color;
    double shown_sample_px;

    struct vgk_stretch *stretches;
    size_t stretch_count, stretch_capacity;
    uint64_t frames, periods;
    struct vgk_incident hsync_glitch, hsync_unknown, hsync_lost, vsync_lost;
    bool dropped; /* changes were given up while waiting for a sync */
};

/* Takes each vsync pulse as it ends. */
bool vgk_frames_add_pulse(struct vgk_monitor *monitor, const struct vgk_pulse *pulse,
                          struct vgk_error *error);

/* Takes what follows the last pulse. */
bool vgk_frames_finish(struct vgk_monitor *monitor, struct vgk_error *error);

/* Forgets the changes before this time, but keeps the latest picture. */
bool vgk_monitor_forget(struct vgk_monitor *monitor, double time, struct vgk_error *error);

bool vgk_judge(struct vgk_monitor *monitor, struct vgk_report *report, struct vgk_error *error);

static inline struct vgk_stretch *vgk_last_stretch(const struct vgk_monitor *monitor) {
    return monitor->stretch_count ? &monitor->stretches[monitor->stretch_count - 1] : nullptr;
}

#endif
