#include "base/array.h"
#include "monitor/state.h"
#include <math.h>
#include <stdlib.h>

enum {
    SETTLED_EDGES = 32,     /* of hsync; a vsync pulse before them may be part of reset */
    EXTRAPOLATED_ROWS = 8,  /* before the first hsync pulse */
    FORGIVEN_ROWS = 8,      /* that a run's only picture may lack */
    FEWEST_TAIL_LINES = 16, /* to be a stretch of its own */
};

/* A span of lines and the vsync pulses at its ends, where it has them. */
struct piece {
    struct vgk_line_span span;
    const struct vgk_pulse *opening, *closing;
};

static int whole_lines(const struct vgk_lines *lines, double from, double to) {
    if (isnan(to - from))
        return VGK_UNMEASURED;
    double by_time = (to - from) / lines->timing.line_ticks;
    if (lines->broken || vgk_lines_regular(lines))
        return (int)lround(fmin(by_time, 1e6));
    return (int)(vgk_lines_nearest(lines, to) - vgk_lines_nearest(lines, from));
}

static void measure_pulse(struct vgk_lock *lock, const struct vgk_lines *lines,
                          const struct vgk_pulse *pulse) {
    lock->v_positive = pulse->positive;
    lock->v_sync = whole_lines(lines, pulse->lead, pulse->trail);
    double edge = isnan(pulse->lead) ? pulse->trail : pulse->lead;
    lock->vsync_offset_ticks = edge - vgk_lines_start(lines, vgk_lines_nearest(lines, edge));
}

static struct vgk_lock measure(const struct vgk_lines *lines, const struct piece *piece) {
    struct vgk_lock lock = {.line = lines->timing,
                            .v_total = VGK_UNMEASURED,
                            .v_sync = VGK_UNMEASURED,
                            .v_positive = VGK_UNMEASURED,
                            .vsync_offset_ticks = NAN};
    const struct vgk_pulse *opening = piece->opening, *closing = piece->closing;
    if (opening || closing)
        measure_pulse(&lock, lines, opening ? opening : closing);
    if (!opening || !closing)
        return lock;
    double rows = (closing->lead - opening->lead) / lines->timing.line_ticks;
    lock.interlaced = vgk_lines_regular(lines) && fabs(rows - floor(rows) - 0.5) < 0.01;
    lock.v_total =
        lock.interlaced ? (int)lround(2 * rows) : whole_lines(lines, opening->lead, closing->lead);
    return lock;
}

static bool agree(int a, int b) {
    return a == b || a == VGK_UNMEASURED || b == VGK_UNMEASURED;
}

static bool measures_alike(const struct vgk_lock *known, const struct vgk_lock *next) {
    double tolerance = known->line.tolerance_ticks;
    return fabs(known->line.line_ticks - next->line.line_ticks) < tolerance / 2 &&
           fabs(known->line.sync_ticks - next->line.sync_ticks) < tolerance &&
           known->line.positive == next->line.positive && agree(known->v_total, next->v_total) &&
           agree(known->v_sync, next->v_sync) && agree(known->v_positive, next->v_positive);
}

static long row0_line(const struct vgk_lines *lines, const struct piece *piece) {
    const struct vgk_pulse *pulse = piece->opening ? piece->opening : piece->closing;
    return pulse ? vgk_lines_nearest(lines, isnan(pulse->lead) ? pulse->trail : pulse->lead) : 0;
}

static void gather_clues(const struct vgk_monitor *monitor, const struct piece *piece,
                         struct vgk_clues *clues) {
    const struct vgk_lines *lines = &monitor->lines;
    size_t first = vgk_track_find(&monitor->color, lines->starts[0]) + 1;
    size_t end = vgk_track_find(&monitor->color, lines->starts[lines->count - 1]) + 1;
    size_t changes = end - first;
    long row0 = row0_line(lines, piece);
    clues->count = changes < VGK_CLUE_COUNT ? changes : VGK_CLUE_COUNT;
    for (size_t i = 0; i < clues->count; i++) {
        /* Steps of the golden ratio never fall in with a pattern in the picture. */
        double share = fmod((double)i * 0.6180339887498949, 1);
        double time =
            monitor->color
                .times[first + (changes > clues->count ? (size_t)(share * (double)changes) : i)];
        size_t line = vgk_times_find(lines->starts, lines->count, time);
        clues->along[i] = fmin((time - lines->starts[line]) / lines->timing.line_ticks, 2);
        clues->row[i] = (int)((long)line - row0);
    }
}

/* Detects the pixels and the mode, then lists the lines again by them. */
static bool acquire(struct vgk_monitor *monitor, const struct piece *piece, struct vgk_lock *lock,
                    struct vgk_error *error) {
    struct vgk_clues clues;
    gather_clues(monitor, piece, &clues);
    vgk_lock_detect(lock, &clues, &monitor->desc);
    return vgk_lines_follow(&monitor->lines, &piece->span, &lock->line, error);
}

static bool discover(struct vgk_monitor *monitor, const struct piece *piece,
                     struct vgk_error *error) {
    return vgk_lines_discover(&monitor->lines, &piece->span, monitor->desc.source.sample_ticks,
                              error);
}

/* Lists a piece's lines and gives their lock. With too few lines, the count is 0. */
static bool lock_on(struct vgk_monitor *monitor, const struct piece *piece, struct vgk_lock *lock,
                    struct vgk_error *error) {
    const struct vgk_stretch *last = vgk_last_stretch(monitor);
    const struct vgk_lines *lines = &monitor->lines;
    if (last) {
        if (!vgk_lines_follow(&monitor->lines, &piece->span, &last->lock.line, error))
            return false;
        bool mostly_regular = lines->odd_line.count + lines->odd_sync.count < lines->count / 2;
        bool short_tail = !piece->closing && lines->count < FEWEST_TAIL_LINES;
        *lock = lines->count ? measure(lines, piece) : last->lock;
        if (short_tail || (mostly_regular && measures_alike(&last->lock, lock))) {
            *lock = last->lock;
            return true;
        }
    }
    if (!discover(monitor, piece, error))
        return false;
    if (lines->count == 0)
        return true;
    *lock = measure(lines, piece);
    return acquire(monitor, piece, lock, error);
}

/* Puts the listed lines into the last stretch, or into a new one. */
static struct vgk_stretch *join_stretch(struct vgk_monitor *monitor, const struct vgk_lock *lock,
                                        struct vgk_error *error) {
    const struct vgk_lines *lines = &monitor->lines;
    struct vgk_stretch *stretch = vgk_last_stretch(monitor);
    bool irregular = !vgk_lines_regular(lines);
    if (!stretch || stretch->irregular != irregular || !measures_alike(&stretch->lock, lock) ||
        (stretch->periods == 0 && lock->v_total != VGK_UNMEASURED)) {
        bool full = monitor->stretch_count == VGK_MAX_STRETCHES;
        if (!full && !VGK_RESERVE(monitor->stretches, monitor->stretch_capacity,
                                  monitor->stretch_count + 1, error))
            return NULL;
        monitor->stretch_count += !full;
        stretch = &monitor->stretches[monitor->stretch_count - 1];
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
                       const struct piece *piece, struct vgk_error *error) {
    const struct vgk_lock *lock = &stretch->lock;
    long row0 = row0_line(&monitor->lines, piece);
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

static struct piece lead_in(const struct vgk_monitor *monitor) {
    return (struct piece){
        {&monitor->hsync, 0, monitor->opening.lead, true}, NULL, &monitor->opening};
}

/* The lines before the first pulse. Where whole frames follow, their color is still start-up. */
static bool take_lead_in(struct vgk_monitor *monitor, struct vgk_stretch *stretch,
                         struct vgk_error *error) {
    const struct piece piece = lead_in(monitor);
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
    const struct piece piece = {span_from(monitor, monitor->opening.lead, closing->lead),
                                &monitor->opening, closing};
    struct vgk_lock lock;
    if (!lock_on(monitor, &piece, &lock, error))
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
    const struct piece piece = {span_from(monitor, opening->lead, INFINITY), opening, NULL};
    struct vgk_lock lock;
    note_lost_syncs(monitor, &vgk_last_stretch(monitor)->lock);
    if (!lock_on(monitor, &piece, &lock, error))
        return false;
    if (monitor->lines.count == 0)
        return true;
    struct vgk_stretch *stretch = vgk_last_stretch(monitor);
    if (!measures_alike(&stretch->lock, &lock) && !(stretch = join_stretch(monitor, &lock, error)))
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
        lock->v_total = whole_lines(lines, first->trail, pulse->trail);
}

/* A run with no whole frame: one vsync pulse, a part of one, or none. */
static bool take_short_run(struct vgk_monitor *monitor, struct vgk_error *error) {
    struct vgk_pulse pulse = monitor->has_opening ? monitor->opening : monitor->separator.opening;
    bool has_pulse = monitor->has_opening || (pulse.edges > 0 && !monitor->dropped);
    struct piece piece = {{&monitor->hsync, 0, INFINITY, true}, has_pulse ? &pulse : NULL, NULL};
    const struct vgk_lines *lines = &monitor->lines;
    if (!discover(monitor, &piece, error))
        return false;
    if (lines->count == 0)
        return true;
    if (has_pulse && pulse.lead < lines->starts[0] && !isnan(pulse.trail))
        pulse.lead = NAN;
    struct vgk_lock lock = measure(lines, &piece);
    if (has_pulse)
        bound_frame(monitor, &pulse, &lock);
    if (!acquire(monitor, &piece, &lock, error))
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
