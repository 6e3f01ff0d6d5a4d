#include "monitor/state.h"
#include "monitor/ticks.h"
#include <math.h>
#include <stdlib.h>

enum {
    HSYNC_LEVELS = VGK_PIN_HSYNC | VGK_PIN_HSYNC_UNKNOWN,
    VSYNC_LEVELS = VGK_PIN_VSYNC | VGK_PIN_VSYNC_UNKNOWN,
    CONTROL_LEVELS = HSYNC_LEVELS | VSYNC_LEVELS | VGK_PIN_ENABLE,
    CHUNK_CHANGES = 4096,
};

/* Where a sync stays away, old changes go once there are many. No mode has over 4,950 lines. */
enum { MANY_CHANGES = 1 << 20, LONGEST_WAIT_EDGES = 2 * 5100, KEPT_EDGES = 2 * 1200 };
constexpr size_t MAX_CHANGES = (size_t)128 << 20;

struct vgk_monitor *vgk_monitor_new(const struct vgk_monitor_desc *desc, struct vgk_error *error) {
    struct vgk_monitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor) {
        vgk_fail_memory(error);
        return nullptr;
    }
    monitor->desc = *desc;
    if (desc->mode) {
        monitor->given_mode = *desc->mode;
        monitor->desc.mode = &monitor->given_mode;
    }
    return monitor;
}

void vgk_monitor_free(struct vgk_monitor *monitor) {
    if (!monitor)
        return;
    vgk_track_free(&monitor->hsync);
    vgk_track_free(&monitor->vsync);
    vgk_track_free(&monitor->enable);
    vgk_track_free(&monitor->color);
    vgk_track_free(&monitor->earlier_color);
    vgk_lines_free(&monitor->lines);
    free(monitor->sweep.row_starts);
    free(monitor->shown.row_starts);
    free(monitor->stretches);
    free(monitor);
}

bool vgk_monitor_forget(struct vgk_monitor *monitor, double time, struct vgk_error *error) {
    const struct vgk_track *color = &monitor->color;
    if (monitor->shown_color == color) {
        struct vgk_track spare = monitor->earlier_color;
        monitor->earlier_color = monitor->color;
        monitor->color = spare;
        monitor->shown_color = color = &monitor->earlier_color;
    }
    if (!vgk_track_keep(&monitor->color, color, time, error))
        return false;
    monitor->had_unknown_color = false;
    for (size_t i = 0; i < monitor->color.count; i++)
        monitor->had_unknown_color |= (monitor->color.values[i] & VGK_TRACK_UNKNOWN) != 0;
    return vgk_track_keep(&monitor->hsync, &monitor->hsync, time, error) &&
           vgk_track_keep(&monitor->vsync, &monitor->vsync, time, error) &&
           vgk_track_keep(&monitor->enable, &monitor->enable, time, error);
}

static size_t changes_since(const struct vgk_track *track, double time) {
    return track->count - vgk_track_find(track, time);
}

static double time_of_recent(const struct vgk_track *track, size_t back) {
    return track->count > back ? track->times[track->count - 1 - back] : 0;
}

static bool bound_memory(struct vgk_monitor *monitor, struct vgk_error *error) {
    const struct vgk_track *tracks[] = {&monitor->color, &monitor->hsync, &monitor->vsync,
                                        &monitor->enable};
    size_t held = 0, since_hsync = 0;
    for (size_t i = 0; i < VGK_COUNT(tracks); i++)
        held += tracks[i]->count;
    if (held < MANY_CHANGES)
        return true;
    double keep_from = time_of_recent(&monitor->hsync, KEPT_EDGES), quarter_from = 0;
    for (size_t i = 0; i < VGK_COUNT(tracks); i++) {
        since_hsync += changes_since(tracks[i], time_of_recent(&monitor->hsync, 0));
        quarter_from = fmax(quarter_from, time_of_recent(tracks[i], MANY_CHANGES / 8));
    }
    double waiting_from = monitor->has_opening ? monitor->opening.lead : 0;
    if (since_hsync >= MANY_CHANGES) {
        keep_from = quarter_from;
    } else if (changes_since(&monitor->hsync, waiting_from) <= LONGEST_WAIT_EDGES) {
        if (held < MAX_CHANGES)
            return true;
        vgk_fail(error, "over %zu million changes within two frames", MAX_CHANGES >> 20);
        return vgk_hint(error, "check that the color signals are the video outputs");
    }
    if (monitor->has_opening)
        vgk_incident_add(
            since_hsync >= MANY_CHANGES ? &monitor->hsync_lost : &monitor->vsync_lost,
            since_hsync >= MANY_CHANGES ? time_of_recent(&monitor->hsync, 0) : waiting_from, 0);
    monitor->has_opening = monitor->locked = false;
    monitor->dropped = true;
    return vgk_monitor_forget(monitor, keep_from, error);
}

/* A vsync phase that is shorter is a glitch. Before the first frame, assume 800 pixels a line. */
static double shortest_vsync_ticks(const struct vgk_monitor *monitor) {
    const struct vgk_stretch *stretch = vgk_last_stretch(monitor);
    if (stretch)
        return stretch->lock.line.shortest_ticks;
    double line_ticks = time_of_recent(&monitor->hsync, 0) - time_of_recent(&monitor->hsync, 2);
    return fmax(line_ticks / 840, 1.2 * monitor->desc.source.sample_ticks);
}

static bool advance_separator(struct vgk_monitor *monitor, struct vgk_error *error) {
    struct vgk_pulse pulse;
    return !monitor->separator.has_pending ||
           !vgk_separator_advance(&monitor->separator, monitor->now, shortest_vsync_ticks(monitor),
                                  &pulse) ||
           vgk_frames_add_pulse(monitor, &pulse, error);
}

static uint32_t pin_value(uint32_t levels, uint32_t high, uint32_t unknown) {
    return (levels & unknown) ? VGK_TRACK_UNKNOWN : (levels & high) != 0;
}

static bool record_controls(struct vgk_monitor *monitor, uint32_t levels, struct vgk_error *error) {
    uint32_t changed = monitor->hsync.count ? levels ^ monitor->levels : CONTROL_LEVELS;
    uint32_t hsync = pin_value(levels, VGK_PIN_HSYNC, VGK_PIN_HSYNC_UNKNOWN);
    uint32_t vsync = pin_value(levels, VGK_PIN_VSYNC, VGK_PIN_VSYNC_UNKNOWN);
    monitor->levels = levels;
    if (changed & HSYNC_LEVELS) {
        monitor->separator.hsync_edges += monitor->hsync.count &&
                                          !(changed & VGK_PIN_HSYNC_UNKNOWN) &&
                                          hsync != VGK_TRACK_UNKNOWN;
        if (!vgk_track_add(&monitor->hsync, monitor->now, hsync, error))
            return false;
    }
    if ((changed & VGK_PIN_ENABLE) &&
        !vgk_track_add(&monitor->enable, monitor->now, pin_value(levels, VGK_PIN_ENABLE, 0), error))
        return false;
    if (!advance_separator(monitor, error))
        return false;
    if (!(changed & VSYNC_LEVELS))
        return true;
    vgk_separator_set_vsync(&monitor->separator, monitor->now, vsync);
    return vgk_track_add(&monitor->vsync, monitor->now, vsync, error);
}

/* The levels without which no color reaches the screen. */
static uint32_t gate_of(const struct vgk_monitor *monitor) {
    enum vgk_enable enable = monitor->desc.source.enable;
    return enable == VGK_ENABLE_LINK || enable == VGK_ENABLE_DAC ? VGK_PIN_ENABLE : 0;
}

static uint32_t color_of(struct vgk_pins pins, uint32_t gate) {
    uint32_t unknown = pins.levels & VGK_PIN_COLOR_UNKNOWN ? VGK_TRACK_UNKNOWN : 0;
    return (pins.levels & gate) == gate ? (pins.rgb & 0xFFFFFFu) | unknown : 0;
}

/* A signed number converts in one instruction. Time stands still once it has no room in one. */
static double ticks_since(uint64_t origin, uint64_t time) {
    return (double)(int64_t)(time - origin < INT64_MAX ? time - origin : INT64_MAX);
}

/* The hot loop. Records the pending color and those after it, and stops early, with `controls` set,
 * behind a state in which another pin changed. The color track must have room. */
static size_t record_colors(struct vgk_monitor *monitor, const struct vgk_pins *changes,
                            size_t count, uint32_t *controls) {
    uint32_t gate = gate_of(monitor);
    double *times = monitor->color.times, now = monitor->now;
    uint32_t *values = monitor->color.values;
    size_t recorded = monitor->color.count, taken = 0;
    uint32_t last = recorded ? values[recorded - 1] : UINT32_MAX;
    uint32_t levels = monitor->hsync.count ? monitor->levels : UINT32_MAX;
    uint64_t origin = monitor->origin_ticks;
    struct vgk_pins pending = monitor->pending;
    uint32_t all_colors = 0;
    *controls = UINT32_MAX;
    while (taken < count) {
        struct vgk_pins done = pending;
        pending = changes[taken++];
        if (pending.time_ticks <= done.time_ticks) {
            pending.time_ticks = done.time_ticks;
            continue;
        }
        uint32_t color = color_of(done, gate);
        times[recorded] = now = ticks_since(origin, done.time_ticks);
        values[recorded] = color;
        recorded += color != last;
        last = color;
        all_colors |= color;
        if ((done.levels & CONTROL_LEVELS) != levels) {
            *controls = done.levels & CONTROL_LEVELS;
            break;
        }
    }
    monitor->color.count = recorded;
    monitor->had_unknown_color |= (all_colors & VGK_TRACK_UNKNOWN) != 0;
    monitor->pending = pending;
    monitor->now = now;
    return taken;
}

bool vgk_monitor_feed(void *monitor_address, const struct vgk_pins *changes, size_t count,
                      struct vgk_error *error) {
    struct vgk_monitor *monitor = monitor_address;
    if (count && !monitor->started) {
        monitor->started = true;
        monitor->origin_ticks = changes[0].time_ticks;
        monitor->pending = changes[0];
    }
    while (count > 0) {
        size_t chunk = count < CHUNK_CHANGES ? count : CHUNK_CHANGES;
        if (!bound_memory(monitor, error) || !vgk_track_reserve(&monitor->color, chunk, error))
            return false;
        uint32_t controls;
        size_t taken = record_colors(monitor, changes, chunk, &controls);
        if (controls != UINT32_MAX && !record_controls(monitor, controls, error))
            return false;
        changes += taken;
        count -= taken;
    }
    return true;
}

/* Records the colors that follow the track's last, one a tick. The track must have room. */
static void record_ticks(struct vgk_track *track, double time, const uint32_t *colors,
                         size_t count) {
    double *times = track->times;
    uint32_t *values = track->values;
    size_t recorded = track->count;
    uint32_t last = values[recorded - 1];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint32_t color = colors[i];
        times[recorded] = time += 1;
        values[recorded] = color;
        recorded += color != last;
        last = color;
    }
    track->count = recorded;
}

/* The usual feed records the first state, with its levels, and leaves the last one pending. That
 * leaves the colors between them. */
bool vgk_monitor_feed_ticks(struct vgk_monitor *monitor, const struct vgk_ticks *ticks,
                            struct vgk_error *error) {
    size_t last = ticks->count - 1;
    const struct vgk_pins ends[] = {{ticks->first, ticks->colors[0], ticks->levels},
                                    {ticks->first + last, ticks->colors[last], ticks->levels}};
    if (!vgk_monitor_feed(monitor, ends, VGK_COUNT(ends), error) ||
        !vgk_track_reserve(&monitor->color, last, error))
        return false;
    if (last > 1 && !(gate_of(monitor) & ~ticks->levels))
        record_ticks(&monitor->color, monitor->now, ticks->colors + 1, last - 1);
    return true;
}

bool vgk_monitor_finish(struct vgk_monitor *monitor, struct vgk_report *report,
                        struct vgk_error *error) {
    struct vgk_pins after = monitor->pending;
    after.time_ticks++;
    /* An edge at the very end has not lasted, but nothing says that it is a glitch. */
    struct vgk_pulse pulse;
    return (!monitor->started || vgk_monitor_feed(monitor, &after, 1, error)) &&
           (!vgk_separator_advance(&monitor->separator, monitor->now, 0, &pulse) ||
            vgk_frames_add_pulse(monitor, &pulse, error)) &&
           (!vgk_separator_unfinished(&monitor->separator, &pulse) ||
            vgk_frames_add_pulse(monitor, &pulse, error)) &&
           vgk_frames_finish(monitor, error) && vgk_judge(monitor, report, error);
}

struct vgk_monitor_status vgk_monitor_status(const struct vgk_monitor *monitor) {
    struct vgk_monitor_status status = {monitor->frames, monitor->periods, nullptr, 0, 1 / 60.0};
    if (!monitor->shown_color)
        return status;
    const struct vgk_lock *lock = &monitor->shown.lock;
    double hz = vgk_lock_pixel_hz(lock, &monitor->desc);
    status.mode = lock->mode;
    status.pixel_ticks = lock->pixel_ticks;
    if (vgk_lock_rate_is_real(lock, hz))
        status.frame_s = (double)lock->h_total * vgk_lock_rows(lock) / hz;
    return status;
}
