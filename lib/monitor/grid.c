#include "monitor/grid.h"
#include <math.h>
#include <stdlib.h>

enum { FEWEST_COLUMNS = 16, LARGEST_DIVIDER = 16 };

static double distance_to_whole(double value) {
    return fabs(value - round(value));
}

/* 1 where every clue has the same phase on the grid, and near 0 where they are scattered. */
static double coherence(const struct vgk_color_clues *clues, int count) {
    double across = 0, along = 0;
    for (size_t i = 0; i < clues->count; i++) {
        double turns = clues->along[i] * count;
        float angle = (float)(2 * M_PI * (turns - floor(turns)));
        across += sinf(angle);
        along += cosf(angle);
    }
    return clues->count ? hypot(across, along) / (double)clues->count : 1;
}

bool vgk_grid_fits_color(const struct vgk_grid_evidence *evidence, int count) {
    return coherence(evidence->clues, count) > 0.95;
}

/* How far the sync's width is from a whole number of pixels: 0 to 0.5. */
static double sync_error_px(const struct vgk_lock *lock, int count) {
    return distance_to_whole(lock->line.sync_ticks / lock->line.line_ticks * count);
}

/* Times are rounded to ticks, so the width may be one tick off. */
static bool fits_sync(const struct vgk_lock *lock, int count) {
    double allowed_px = fmin(count / lock->line.line_ticks, 0.05) + 1e-6;
    return sync_error_px(lock, count) <= allowed_px &&
           lock->line.sync_ticks / lock->line.line_ticks * count > 0.5;
}

/* The periods of this clock in a line, or 0 where the syncs do not run on it. */
static int clocks_in_line(const struct vgk_grid_evidence *evidence, size_t clock) {
    const struct vgk_line_timing *line = &evidence->lock->line;
    double period = evidence->source->clock_ticks[clock];
    if (!(period > 0) || line->line_ticks / period > LARGEST_DIVIDER * VGK_MAX_COLUMNS ||
        distance_to_whole(line->line_ticks / period) > 0.05 ||
        distance_to_whole(line->sync_ticks / period) > 0.05)
        return 0;
    return (int)lround(line->line_ticks / period);
}

/* Behind the usual dividers, a line may be off by part of a pixel, which counts as a whole one. */
static int divide_clock(int clocks, int wanted) {
    int divider = (clocks + wanted / 2) / wanted;
    if (divider < 1 || divider > LARGEST_DIVIDER ||
        (clocks % divider != 0 && divider != 2 && divider != 4))
        return 0;
    return clocks > wanted * divider ? (clocks + divider - 1) / divider : clocks / divider;
}

/* Crystals are good to 100 ppm, and one pixel in a line is ten times that. */
static bool gives_usual_clock(const struct vgk_grid_evidence *evidence, const struct vgk_mode *mode,
                              int count) {
    double hz = count / (evidence->lock->line.line_ticks * evidence->source->tick_s);
    return fabs(hz / (double)mode->pixel_clock_hz - 1) < 2e-4 ||
           distance_to_whole(hz / 250e3) * 250e3 < 2e-4 * hz;
}

/* Sampled edges are only hints, so the mode's own total stands unless another is clearly better. */
static double score_sampled(const struct vgk_grid_evidence *evidence, const struct vgk_mode *mode,
                            int count) {
    const struct vgk_line_timing *line = &evidence->lock->line;
    double sample_px = line->sample_ticks / line->line_ticks * count;
    /* A width that never varies is known to one sample only. One that does averages out. */
    bool averaged = distance_to_whole(line->sync_ticks / line->sample_ticks) > 0.01 &&
                    distance_to_whole(line->line_ticks / line->sample_ticks) > 0.01;
    double error_px = sync_error_px(evidence->lock, count) - (averaged ? 0 : sample_px);
    /* Color always changes on the samples' own grid, which may not even drift from line to line. */
    bool drifts = distance_to_whole(line->line_ticks / line->sample_ticks) > 0.01;
    double color = sample_px < (drifts ? 0.9 : 0.55) ? coherence(evidence->clues, count) : 0;
    return 1 + color - fmax(error_px, 0) + 0.2 * gives_usual_clock(evidence, mode, count) +
           0.25 * (count == mode->h.total) - 4.0 * abs(count - mode->h.total) / count;
}

static double score_exact(const struct vgk_grid_evidence *evidence, int count) {
    if (!fits_sync(evidence->lock, count))
        return 0;
    return 1 + 2 * vgk_grid_fits_color(evidence, count) +
           (sync_error_px(evidence->lock, count) < 1e-6);
}

static int best_by_edges(const struct vgk_grid_evidence *evidence, const struct vgk_mode *mode,
                         int reach) {
    int best = 0;
    double best_score = 0;
    for (int step = 0; step <= 2 * reach; step++) {
        int count = mode->h.total + (step % 2 ? (step + 1) / 2 : -step / 2);
        double score = evidence->lock->line.sample_ticks > 0 ? score_sampled(evidence, mode, count)
                                                             : score_exact(evidence, count);
        if (score > best_score) {
            best = count;
            best_score = score;
        }
    }
    return best;
}

int vgk_grid_near(const struct vgk_grid_evidence *evidence, const struct vgk_mode *mode,
                  int reach) {
    int total = mode->h.total, best = 0;
    bool clocked = false;
    for (size_t i = 0; i < VGK_MAX_CLOCKS; i++) {
        int clocks = clocks_in_line(evidence, i), count = divide_clock(clocks, total);
        clocked |= clocks > 0;
        if (abs(count - total) <= reach && abs(count - total) < abs(best - total))
            best = count;
    }
    if (!clocked)
        return best_by_edges(evidence, mode, reach);
    /* The dump may lack the PLL's output, or the design may draw each pixel twice as wide. */
    if (!best && fits_sync(evidence->lock, total) && vgk_grid_fits_color(evidence, total))
        return total;
    return best;
}

static bool fits_all(const struct vgk_grid_evidence *evidence, int count) {
    return fits_sync(evidence->lock, count) && vgk_grid_fits_color(evidence, count);
}

/* A clock is divided only as far as it takes to give a raster of a usual shape. */
static int alone_by_clock(const struct vgk_grid_evidence *evidence, int rows) {
    int best = 0;
    for (size_t i = 0; i < VGK_MAX_CLOCKS; i++) {
        int count = clocks_in_line(evidence, i);
        while (count > 2.4 * rows && count % 2 == 0 && fits_all(evidence, count / 2))
            count /= 2;
        if (count >= 2 && count <= VGK_MAX_COLUMNS && (!best || count < best) &&
            (!best || fits_all(evidence, count)))
            best = count;
    }
    return best;
}

int vgk_grid_alone(const struct vgk_grid_evidence *evidence) {
    const struct vgk_lock *lock = evidence->lock;
    int rows = lock->v_total != VGK_UNMEASURED ? lock->v_total
               : lock->lines_seen > 525        ? lock->lines_seen
                                               : 525;
    rows = rows < VGK_MAX_ROWS ? rows : VGK_MAX_ROWS;
    int clocked = alone_by_clock(evidence, rows);
    if (clocked)
        return clocked;
    for (int count = FEWEST_COLUMNS; lock->line.sample_ticks == 0 && count <= VGK_MAX_COLUMNS;
         count++) {
        /* Wide shapes alone show a coarser grid than the true one. */
        if (sync_error_px(lock, count) < 0.002 && fits_all(evidence, count))
            return count * 2 < rows ? count * (rows * 11 / 10 / count + 1) : count;
    }
    return rows * 3 / 2 + FEWEST_COLUMNS;
}
