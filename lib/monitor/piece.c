#include "monitor/piece.h"
#include <math.h>

enum { FEWEST_TAIL_LINES = 16 }; /* to be a stretch of its own */

int vgk_lines_between(const struct vgk_lines *lines, double from, double to) {
    if (isnan(to - from))
        return VGK_UNMEASURED;
    if (lines->broken || vgk_lines_regular(lines))
        return (int)lround(fmin((to - from) / lines->timing.line_ticks, 1e6));
    return (int)(vgk_lines_nearest(lines, to) - vgk_lines_nearest(lines, from));
}

static void measure_pulse(struct vgk_lock *lock, const struct vgk_lines *lines,
                          const struct vgk_pulse *pulse) {
    lock->v_positive = pulse->positive;
    lock->v_sync = vgk_lines_between(lines, pulse->lead, pulse->trail);
    double edge = isnan(pulse->lead) ? pulse->trail : pulse->lead;
    lock->vsync_offset_ticks = edge - vgk_lines_start(lines, vgk_lines_nearest(lines, edge));
}

struct vgk_lock vgk_piece_measure(const struct vgk_lines *lines, const struct vgk_piece *piece) {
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
    lock.v_total = lock.interlaced ? (int)lround(2 * rows)
                                   : vgk_lines_between(lines, opening->lead, closing->lead);
    return lock;
}

static bool agree(int a, int b) {
    return a == b || a == VGK_UNMEASURED || b == VGK_UNMEASURED;
}

bool vgk_locks_alike(const struct vgk_lock *known, const struct vgk_lock *next) {
    double tolerance = known->line.tolerance_ticks;
    return fabs(known->line.line_ticks - next->line.line_ticks) < tolerance / 2 &&
           fabs(known->line.sync_ticks - next->line.sync_ticks) < tolerance &&
           known->line.positive == next->line.positive && agree(known->v_total, next->v_total) &&
           agree(known->v_sync, next->v_sync) && agree(known->v_positive, next->v_positive);
}

long vgk_piece_row0_line(const struct vgk_lines *lines, const struct vgk_piece *piece) {
    const struct vgk_pulse *pulse = piece->opening ? piece->opening : piece->closing;
    return pulse ? vgk_lines_nearest(lines, isnan(pulse->lead) ? pulse->trail : pulse->lead) : 0;
}

static void gather_clues(const struct vgk_monitor *monitor, const struct vgk_piece *piece,
                         struct vgk_color_clues *clues) {
    const struct vgk_lines *lines = &monitor->lines;
    size_t first = vgk_track_find(&monitor->color, lines->starts[0]) + 1;
    size_t end = vgk_track_find(&monitor->color, lines->starts[lines->count - 1]) + 1;
    size_t changes = end - first;
    long row0 = vgk_piece_row0_line(lines, piece);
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

bool vgk_piece_acquire(struct vgk_monitor *monitor, const struct vgk_piece *piece,
                       struct vgk_lock *lock, struct vgk_error *error) {
    struct vgk_color_clues clues;
    gather_clues(monitor, piece, &clues);
    vgk_lock_detect(lock, &clues, &monitor->desc);
    return vgk_lines_follow(&monitor->lines, &piece->span, &lock->line, error);
}

bool vgk_piece_discover(struct vgk_monitor *monitor, const struct vgk_piece *piece,
                        struct vgk_error *error) {
    return vgk_lines_discover(&monitor->lines, &piece->span, monitor->desc.source.sample_ticks,
                              error);
}

bool vgk_piece_lock_on(struct vgk_monitor *monitor, const struct vgk_piece *piece,
                       struct vgk_lock *lock, struct vgk_error *error) {
    const struct vgk_stretch *last = vgk_last_stretch(monitor);
    const struct vgk_lines *lines = &monitor->lines;
    if (last) {
        if (!vgk_lines_follow(&monitor->lines, &piece->span, &last->lock.line, error))
            return false;
        bool mostly_regular = lines->odd_line.count + lines->odd_sync.count < lines->count / 2;
        bool short_tail = !piece->closing && lines->count < FEWEST_TAIL_LINES;
        *lock = lines->count ? vgk_piece_measure(lines, piece) : last->lock;
        if (short_tail || (mostly_regular && vgk_locks_alike(&last->lock, lock))) {
            *lock = last->lock;
            return true;
        }
    }
    if (!vgk_piece_discover(monitor, piece, error))
        return false;
    if (lines->count == 0)
        return true;
    *lock = vgk_piece_measure(lines, piece);
    return vgk_piece_acquire(monitor, piece, lock, error);
}
