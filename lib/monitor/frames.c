/* Takes the run a frame at a time: groups the frames into stretches, and keeps their pictures. */
#include "base/array.h"
#include "monitor/piece.h"
#include <math.h>
#include <stdlib.h>

enum {
    SETTLED_EDGES = 32,    /* of hsync; a vsync pulse before them may be part of reset */
    EXTRAPOLATED_ROWS = 8, /* before the first hsync pulse */
    FORGIVEN_ROWS = 8,     /* that a run's only picture may lack */
};

/* Puts the listed lines into the last stretch, or into a new one. */
static struct vgk_stretch *join_stretch(struct vgk_monitor *monitor, const struct vgk_lock *lock,
                                        struct vgk_error *error) {
    const struct vgk_lines *lines = &monitor->lines;
    struct vgk_stretch *stretch = vgk_last_stretch(monitor);
    bool irregular = !vgk_lines_regular(lines);
    if (!stretch || stretch->irregular != irregular || !vgk_locks_alike(&stretch->lock, lock) ||
        (stretch->periods == 0 && lock->v_total != VGK_UNMEASURED)) {
        if (!stretch || monitor->stretch_count < VGK_MAX_STRETCHES) {
            if (!VGK_RESERVE(monitor->stretches, monitor->stretch_capacity,
                             monitor->stretch_count + 1, error))
                return nullptr;
            stretch = &monitor->stretches[monitor->stretch_count++];
        }
        *stretch = (struct vgk_stretch){*lock, lines->starts[0], .irregular = irregular};
    }
    return stretch;
}

static void note_incidents(struct vgk_monitor *monitor, struct vgk_stretch *stretch) {
    const struct vgk_lines *lines = &monitor->lines;
    stretch->broken |= lines->broken;
    vgk_incident_merge(&stretch->odd_line, lines->odd_line);
    vgk_incident_merge(&stretch->odd_sync, lines->odd_sync);
    vgk_incident_merge(&monitor->hsync_glitch, lines->glitch);
    vgk_incident_merge(&monitor->hsync_unknown, lines->unknown);
}

static bool place_rows(struct vgk_monitor *monitor, const struct vgk_stretch *stretch,
                       const struct vgk_piece *piece, struct vgk_error *error) {
    const struct vgk_lock *lock = &stretch->lock;
    long row0 = vgk_piece_row0_line(&monitor->lines, piece);
    if (!piece->opening)
        row0 -= vgk_lock_rows(lock);
    else if (isnan(piece->opening->lead) && lock->mode)
        row0 -= lock->mode->v.sync;
    struct vgk_sweep_desc desc = {lock, &monitor->lines, row0,
                                  piece->span.start_up ? EXTRAPOLATED_ROWS : 1, monitor->now};
    return vgk_sweep_place(&monitor->sweep, &desc, error);
}

static void find_unknown_color(const struct vgk_monitor *monitor, struct vgk_stretch *stretch) {
    const struct vgk_sweep *sweep = &monitor->sweep;
    const struct vgk_track *color = &monitor->color;
    struct vgk_window columns = vgk_lock_columns_shown(&sweep->lock);
    struct vgk_window rows = vgk_lock_rows_shown(&sweep->lock);
    double sample_px = vgk_area_sample_px(&stretch->color, &sweep->lock);
    int row = sweep->first_pulsed_row > rows.start ? sweep->first_pulsed_row : rows.start;
    for (; row < sweep->end_row && row < rows.start + rows.size; row++) {
        size_t at = vgk_track_find(color, sweep->row_starts[row]);
        for (; at < color->count && color->times[at] < sweep->row_starts[row + 1]; at++) {
            if (!(color->values[at] & VGK_TRACK_UNKNOWN))
                continue;
            double end = at + 1 < color->count ? color->times[at + 1] : sweep->end;
            long first = vgk_sweep_column(sweep, row, sample_px, color->times[at]);
            long past = vgk_sweep_column(sweep, row, sample_px, end);
            first = first > columns.start ? first : columns.start;
            if (first < past && first < columns.start + columns.size)
                vgk_incident_add(&stretch->unknown_color,
                                 sweep->row_starts[row] + (double)first * sweep->lock.pixel_ticks,
                                 (double)(row - rows.start) * columns.size +
                                     (double)(first - columns.start));
        }
    }
}

static bool inspect_picture(struct vgk_monitor *monitor, struct vgk_stretch *stretch,
                            struct vgk_error *error) {
    if (!vgk_area_add(&stretch->color, &monitor->sweep, &monitor->color, error))
        return false;
    if (monitor->had_unknown_color && !stretch->unknown_color.count)
        find_unknown_color(monitor, stretch);
    return monitor->desc.source.enable == VGK_ENABLE_NONE ||
           vgk_area_add(&stretch->enable, &monitor->sweep, &monitor->enable, error);
}

static bool show(struct vgk_monitor *monitor, struct vgk_stretch *stretch, int forgiven_rows,
                 struct vgk_error *error) {
    /* One odd frame within a known mode is a fault, and not a picture of another size. */
    bool stray = !stretch->lock.mode && stretch->periods < 2 && monitor->shown_color &&
                 monitor->shown.lock.mode;
    if (stray || vgk_sweep_missing_rows(&monitor->sweep) > forgiven_rows)
        return true;
    vgk_area_find_phase(&stretch->color, &monitor->sweep, &monitor->color);
    struct vgk_sweep spare = monitor->shown;
    monitor->shown = monitor->sweep;
    monitor->sweep = spare;
    monitor->shown_color = &monitor->color;
    monitor->shown_sample_px = vgk_area_sample_px(&stretch->color, &stretch->lock);
    monitor->frames++;
    return !monitor->desc.on_frame || monitor->desc.on_frame(monitor->desc.user, monitor, error);
}

static struct vgk_piece lead_in(const struct vgk_monitor *monitor) {
    return (struct vgk_piece){
        {&monitor->hsync, 0, monitor->opening.lead, true}, nullptr, &monitor->opening};
}

/* The lines before the first pulse. Where whole frames follow, their color is still start-up. */
static bool take_lead_in(struct vgk_monitor *monitor, struct vgk_stretch *stretch,
                         struct vgk_error *error) {
    const struct vgk_piece piece = lead_in(monitor);
    const struct vgk_lines *lines = &monitor->lines;
    bool alone = stretch->periods == 0;
    if (!vgk_lines_follow(&monitor->lines, &piece.span, &stretch->lock.line, error))
        return false;
    if (lines->count == 0 || (!alone && lines->odd_line.count > lines->count / 2))
        return true;
    stretch->start = lines->starts[0];
    note_incidents(monitor, stretch);
    return place_rows(monitor, stretch, &piece, error) &&
           (!alone || inspect_picture(monitor, stretch, error)) &&
           show(monitor, stretch, alone ? FORGIVEN_ROWS : 0, error);
}

/* Reset can make a false or a stretched first pulse. */
static bool is_start_up(const struct vgk_monitor *monitor, const struct vgk_pulse *closing) {
    const struct vgk_pulse *opening = &monitor->opening;
    const struct vgk_lines *lines = &monitor->lines;
    double line_ticks = lines->timing.line_ticks;
    if (lines->count == 0 || opening->positive != closing->positive ||
        fabs((opening->trail - opening->lead) - (closing->trail - closing->lead)) > line_ticks / 2)
        return true;
    return opening->edges_before < SETTLED_EDGES &&
           (!vgk_lines_regular(lines) || lines->starts[0] - opening->lead > line_ticks);
}

/* From half a line before the pulse, so that the nearest hsync edge is inside. */
static struct vgk_line_span span_from(const struct vgk_monitor *monitor, double lead, double to) {
    const struct vgk_track *hsync = &monitor->hsync;
    size_t edge = vgk_track_find(hsync, lead);
    bool settled = monitor->opening.edges_before >= SETTLED_EDGES;
    return (struct vgk_line_span){hsync, hsync->times[settled && edge ? edge - 1 : edge], to,
                                  false};
}

static bool take_frame(struct vgk_monitor *monitor, const struct vgk_pulse *closing,
                       struct vgk_error *error) {
    const struct vgk_piece piece = {span_from(monitor, monitor->opening.lead, closing->lead),
                                    &monitor->opening, closing};
    struct vgk_lock lock;
    if (!vgk_piece_lock_on(monitor, &piece, &lock, error))
        return false;
    if (!monitor->locked && !monitor->retried && is_start_up(monitor, closing)) {
        monitor->retried = true;
        return true;
    }
    if (monitor->lines.count == 0) {
        vgk_incident_add(&monitor->hsync_lost, monitor->opening.lead, 0);
        return vgk_monitor_forget(monitor, monitor->opening.lead, error);
    }
    struct vgk_stretch *stretch = join_stretch(monitor, &lock, error);
    if (!stretch)
        return false;
    stretch->periods++;
    monitor->periods++;
    if (!monitor->locked &&
        !(place_rows(monitor, stretch, &piece, error) && inspect_picture(monitor, stretch, error) &&
          take_lead_in(monitor, stretch, error) &&
          vgk_lines_follow(&monitor->lines, &piece.span, &lock.line, error)))
        return false;
    monitor->locked = true;
    note_incidents(monitor, stretch);
    return place_rows(monitor, stretch, &piece, error) &&
           inspect_picture(monitor, stretch, error) &&
           show(monitor, stretch, stretch->broken ? VGK_MAX_ROWS : 0, error) &&
           vgk_monitor_forget(monitor, closing->lead - 3 * lock.line.line_ticks, error);
}

bool vgk_frames_add_pulse(struct vgk_monitor *monitor, const struct vgk_pulse *pulse,
                          struct vgk_error *error) {
    if (monitor->has_opening && !take_frame(monitor, pulse, error))
        return false;
    monitor->opening = *pulse;
    monitor->has_opening = true;
    return true;
}

static void note_lost_syncs(struct vgk_monitor *monitor, const struct vgk_lock *lock) {
    double frame_ticks = vgk_lock_rows(lock) * lock->line.line_ticks;
    double last_edge = monitor->hsync.times[monitor->hsync.count - 1];
    if (monitor->now - last_edge > frame_ticks / 2)
        vgk_incident_add(&monitor->hsync_lost, last_edge, 0);
    else if (last_edge - monitor->opening.lead > 1.1 * frame_ticks)
        vgk_incident_add(&monitor->vsync_lost, monitor->opening.lead + frame_ticks, 0);
}

static bool take_tail(struct vgk_monitor *monitor, struct vgk_error *error) {
    const struct vgk_pulse *opening = &monitor->opening;
    const struct vgk_piece piece = {span_from(monitor, opening->lead, INFINITY), opening, nullptr};
    struct vgk_lock lock;
    note_lost_syncs(monitor, &vgk_last_stretch(monitor)->lock);
    if (!vgk_piece_lock_on(monitor, &piece, &lock, error))
        return false;
    if (monitor->lines.count == 0)
        return true;
    struct vgk_stretch *stretch = vgk_last_stretch(monitor);
    if (!vgk_locks_alike(&stretch->lock, &lock) && !(stretch = join_stretch(monitor, &lock, error)))
        return false;
    note_incidents(monitor, stretch);
    return !vgk_lines_regular(&monitor->lines) ||
           (place_rows(monitor, stretch, &piece, error) &&
            inspect_picture(monitor, stretch, error) && show(monitor, stretch, 0, error));
}

/* What the one pulse and the lines around it say about the frame. */
static void bound_frame(const struct vgk_monitor *monitor, const struct vgk_pulse *pulse,
                        struct vgk_lock *lock) {
    const struct vgk_lines *lines = &monitor->lines;
    const struct vgk_pulse *first = &monitor->separator.opening;
    long before = vgk_lines_nearest(lines, isnan(pulse->lead) ? pulse->trail : pulse->lead);
    long after = (long)lines->count - before;
    lock->lines_seen = (int)(before > after ? before : after);
    /* A run that starts within a pulse still holds a whole period, from end to end. */
    if (first->edges && first->trail < pulse->lead && first->positive == pulse->positive &&
        first->edges <= pulse->edges + 1 && first->trail > vgk_lines_start(lines, -3))
        lock->v_total = vgk_lines_between(lines, first->trail, pulse->trail);
}

/* A run with no whole frame: one vsync pulse, a part of one, or none. */
static bool take_short_run(struct vgk_monitor *monitor, struct vgk_error *error) {
    struct vgk_pulse pulse = monitor->has_opening ? monitor->opening : monitor->separator.opening;
    bool has_pulse = monitor->has_opening || (pulse.edges > 0 && !monitor->dropped);
    struct vgk_piece piece = {
        {&monitor->hsync, 0, INFINITY, true}, has_pulse ? &pulse : nullptr, nullptr};
    const struct vgk_lines *lines = &monitor->lines;
    if (!vgk_piece_discover(monitor, &piece, error))
        return false;
    if (lines->count == 0)
        return true;
    if (has_pulse && pulse.lead < lines->starts[0] && !isnan(pulse.trail))
        pulse.lead = NAN;
    struct vgk_lock lock = vgk_piece_measure(lines, &piece);
    if (has_pulse)
        bound_frame(monitor, &pulse, &lock);
    if (!vgk_piece_acquire(monitor, &piece, &lock, error))
        return false;
    if (lines->count == 0)
        return true;
    struct vgk_stretch *stretch = join_stretch(monitor, &lock, error);
    if (!stretch)
        return false;
    if (!has_pulse || isnan(pulse.lead))
        note_incidents(monitor, stretch);
    if (!has_pulse)
        return true;
    if (isnan(pulse.lead))
        return place_rows(monitor, stretch, &piece, error) &&
               inspect_picture(monitor, stretch, error) && show(monitor, stretch, 0, error);
    return take_lead_in(monitor, stretch, error) && take_tail(monitor, error);
}

bool vgk_frames_finish(struct vgk_monitor *monitor, struct vgk_error *error) {
    if (monitor->locked)
        return take_tail(monitor, error);
    return monitor->stretch_count > 0 || monitor->hsync.count == 0 ||
           take_short_run(monitor, error);
}
