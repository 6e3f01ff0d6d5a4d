/* Finds the mode that is nearest to what the syncs measure. */
#include "monitor/grid.h"
#include <math.h>
#include <stdlib.h>

/* What decides between two modes, weightiest first. Less is nearer. */
enum { BY_TOTALS, BY_SYNCS, BY_GRID, BY_RATE, BY_POLARITY, BY_STRAY_COLOR, BY_AREA, KEY_COUNT };

struct candidate {
    struct vgk_lock lock;
    double keys[KEY_COUNT];
};

static struct vgk_lock locked_to(const struct vgk_lock *lock, const struct vgk_mode *mode,
                                 int count) {
    struct vgk_lock locked = *lock;
    locked.mode = mode;
    locked.h_total = count;
    locked.pixel_ticks = lock->line.line_ticks / count;
    return locked;
}

static double relative_error(double measured, int expected) {
    return measured == VGK_UNMEASURED ? 0 : fabs(measured - expected) / expected;
}

/* Both totals within 2%, or one exact and the other within 10%. Negative for no match. */
static int columns_reach(const struct vgk_lock *lock, const struct vgk_mode *mode) {
    if (mode->source == VGK_MODE_ALIAS || mode->interlaced != lock->interlaced)
        return -1;
    if (lock->v_total == VGK_UNMEASURED)
        return lock->lines_seen <= mode->v.total * 1.1 ? mode->h.total / 50 : -1;
    double error = relative_error(lock->v_total, mode->v.total);
    return error == 0      ? mode->h.total / 10
           : error <= 0.02 ? mode->h.total / 50
           : error <= 0.1  ? 0
                           : -1;
}

static int count_stray_clues(const struct vgk_lock *lock, const struct vgk_color_clues *clues) {
    struct vgk_window columns = vgk_lock_columns_shown(lock), rows = vgk_lock_rows_shown(lock);
    int stray = 0;
    for (size_t i = 0; i < clues->count; i++) {
        double x = clues->along[i] * columns.total - columns.start;
        int y = (clues->row[i] % rows.total + rows.total) % rows.total - rows.start;
        bool placed = lock->v_positive != VGK_UNMEASURED;
        stray += x < -8 || x > columns.size + 8 || (placed && (y < -8 || y > rows.size + 8));
    }
    return stray;
}

static struct candidate rank(const struct vgk_grid_evidence *evidence, struct vgk_lock lock,
                             const struct vgk_monitor_desc *desc) {
    const struct vgk_mode *mode = lock.mode;
    struct candidate ranked = {.lock = lock};
    double h_sync = round(4 * lock.line.sync_ticks / lock.pixel_ticks) / 4;
    ranked.keys[BY_TOTALS] =
        relative_error(lock.h_total, mode->h.total) + relative_error(lock.v_total, mode->v.total);
    ranked.keys[BY_SYNCS] =
        relative_error(h_sync, mode->h.sync) + relative_error(lock.v_sync, mode->v.sync);
    ranked.keys[BY_GRID] =
        lock.line.sample_ticks == 0 && !vgk_grid_fits_color(evidence, lock.h_total);

    double hz = vgk_lock_pixel_hz(&lock, desc);
    double rate_error = fabs(log(hz / (double)mode->pixel_clock_hz));
    /* With the lines uncounted, 25 MHz is no reason to prefer 521 of them to the standard's 525. */
    double least_error = lock.v_total == VGK_UNMEASURED ? 0.01 : 0;
    ranked.keys[BY_RATE] = hz >= 1e6 && hz <= 1e10 ? fmax(rate_error, least_error) : 0;

    ranked.keys[BY_POLARITY] =
        (lock.line.positive != mode->h.sync_positive) + (lock.v_positive == !mode->v.sync_positive);
    ranked.keys[BY_STRAY_COLOR] = count_stray_clues(&lock, evidence->clues);
    ranked.keys[BY_AREA] = evidence->clues->count && lock.v_total != VGK_UNMEASURED
                               ? (double)mode->h.active * mode->v.active
                               : 0;
    /* One frame's worth of lines before the only vsync pulse rules out a shorter frame. */
    if (lock.v_total == VGK_UNMEASURED && lock.lines_seen > mode->v.total)
        ranked.keys[BY_TOTALS] += relative_error(lock.lines_seen, mode->v.total);
    /* Sampled edges fit nearly any total, so the pulses have a say in it. */
    if (lock.line.sample_ticks > 0)
        ranked.keys[BY_TOTALS] += ranked.keys[BY_SYNCS] / 20;
    return ranked;
}

static bool is_nearer(const struct candidate *a, const struct candidate *b) {
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (fabs(a->keys[i] - b->keys[i]) > 1e-9)
            return a->keys[i] < b->keys[i];
    }
    return false;
}

/* Gate delays make a pulse a little wider or narrower than its pixels. */
static int count_despite_delays(const struct vgk_lock *lock, const struct vgk_mode *mode) {
    double sync_px = lock->line.sync_ticks / lock->line.line_ticks * mode->h.total;
    return lock->v_total == mode->v.total && fabs(sync_px - mode->h.sync) < 0.1 ? mode->h.total : 0;
}

/* The table's order breaks ties. The result has no mode where none is near. */
static struct vgk_lock nearest_mode(const struct vgk_grid_evidence *evidence,
                                    const struct vgk_monitor_desc *desc, bool despite_delays) {
    struct candidate best = {};
    for (size_t i = 0; i < vgk_mode_count(); i++) {
        const struct vgk_mode *mode = vgk_mode_at(i);
        int reach = columns_reach(evidence->lock, mode);
        int count = reach < 0        ? 0
                    : despite_delays ? count_despite_delays(evidence->lock, mode)
                                     : vgk_grid_near(evidence, mode, reach);
        if (!count)
            continue;
        struct candidate ranked = rank(evidence, locked_to(evidence->lock, mode, count), desc);
        if (!best.lock.mode || is_nearer(&ranked, &best))
            best = ranked;
    }
    return best.lock;
}

/* A signal in quite another mode keeps its own pixels, so that its counts read as its author's. */
static int count_for_given_mode(const struct vgk_grid_evidence *evidence,
                                const struct vgk_mode *given, int detected_count) {
    int count = vgk_grid_near(evidence, given, given->h.total / 10);
    bool convincing = count && (evidence->lock->v_total == given->v.total ||
                                abs(count - given->h.total) <= given->h.total / 50);
    return convincing && (!detected_count || evidence->lock->line.sample_ticks > 0 ||
                          vgk_grid_fits_color(evidence, count))
               ? count
           : detected_count ? detected_count
                            : count;
}

void vgk_lock_detect(struct vgk_lock *lock, const struct vgk_color_clues *clues,
                     const struct vgk_monitor_desc *desc) {
    const struct vgk_grid_evidence evidence = {lock, clues, &desc->source};
    struct vgk_lock found = nearest_mode(&evidence, desc, false);
    if (!found.mode)
        found = nearest_mode(&evidence, desc, true);
    int count =
        desc->mode ? count_for_given_mode(&evidence, desc->mode, found.h_total) : found.h_total;
    *lock = locked_to(lock, desc->mode ? desc->mode : found.mode,
                      count ? count : vgk_grid_alone(&evidence));

    struct vgk_line_timing *line = &lock->line;
    line->shortest_ticks =
        fmin(line->sync_ticks / 2, fmax(0.9 * lock->pixel_ticks, 1.2 * line->sample_ticks));
    line->tolerance_ticks = fmax(0.75 * lock->pixel_ticks, 1.5 * line->sample_ticks);
}
