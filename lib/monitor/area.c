#include "monitor/area.h"
#include <math.h>
#include <stdlib.h>

enum { PHASE_BINS = 64, PHASE_ROWS = 64 };

struct scan {
    const struct vgk_sweep *sweep;
    const struct vgk_track *track;
    struct vgk_area *area;
};

/* Where the row before lay in the track. A row is mostly like the one before it, and a search of
 * the whole track would miss the cache at nearly every step. */
struct trail {
    size_t left, right, stride;
};

struct gap {
    int start, size;
};

static bool is_lit(uint32_t value) {
    return (value & ~VGK_TRACK_UNKNOWN) != 0;
}

/* The widest run of zeros in a ring. */
static struct gap widest_gap(const uint32_t *ring, int count) {
    struct gap widest = {0, 0};
    for (int i = 0, run = 0; i < 2 * count; i++) {
        run = ring[i % count] ? 0 : run + 1;
        if (run > widest.size && run <= count)
            widest = (struct gap){(i + 1 - run) % count, run};
    }
    return widest;
}

static size_t count_phases(const struct scan *scan, int row_step, uint32_t bins[PHASE_BINS]) {
    const struct vgk_sweep *sweep = scan->sweep;
    size_t counted = 0;
    for (int row = sweep->first_pulsed_row; row < sweep->end_row; row += row_step) {
        size_t at = vgk_track_find(scan->track, sweep->row_starts[row]) + 1;
        for (; at < scan->track->count && scan->track->times[at] < sweep->row_starts[row + 1];
             at++) {
            double column =
                (scan->track->times[at] - sweep->row_starts[row]) / sweep->lock.pixel_ticks;
            bins[(int)((column - floor(column)) * PHASE_BINS + 0.5) % PHASE_BINS]++;
            counted++;
        }
    }
    return counted;
}

/* From -0.5 to 0.5. */
static double mean_phase(const uint32_t bins[PHASE_BINS]) {
    double across = 0, along = 0;
    for (int i = 0; i < PHASE_BINS; i++) {
        across += bins[i] * sin(2 * M_PI * i / PHASE_BINS);
        along += bins[i] * cos(2 * M_PI * i / PHASE_BINS);
    }
    return atan2(across, along) / (2 * M_PI);
}

/* A design that gates its color with a clock enable lights only a part of each pixel. Gives the
 * middle of that part, or NAN for any other color. */
static double strobe_phase(const struct scan *scan) {
    const struct vgk_sweep *sweep = scan->sweep;
    const struct vgk_track *track = scan->track;
    double phase = NAN;
    long strobes = 0;
    for (int row = sweep->first_pulsed_row; row < sweep->end_row; row++) {
        size_t at = vgk_track_find(track, sweep->row_starts[row]);
        for (; at < track->count && track->times[at] < sweep->row_starts[row + 1]; at++) {
            if (!is_lit(track->values[at]))
                continue;
            if (at + 1 == track->count || is_lit(track->values[at + 1]))
                return NAN;
            double lit_px = (track->times[at + 1] - track->times[at]) / sweep->lock.pixel_ticks;
            double column = (track->times[at] - sweep->row_starts[row]) / sweep->lock.pixel_ticks;
            if (lit_px > 0.9)
                return NAN;
            phase = fmod(column + lit_px / 2 + 1, 1);
            strobes++;
        }
    }
    return strobes > 2L * sweep->end_row ? phase : NAN; /* fewer may be spikes at the edges */
}

void vgk_area_find_phase(struct vgk_area *area, const struct vgk_sweep *sweep,
                         const struct vgk_track *track) {
    if (area->phase_known)
        return;
    const struct scan scan = {sweep, track, area};
    uint32_t bins[PHASE_BINS] = {};
    area->phase_known = count_phases(&scan, sweep->end_row / PHASE_ROWS + 1, bins) >= PHASE_ROWS ||
                        count_phases(&scan, 1, bins) > 0;
    double sample_px = sweep->lock.line.sample_ticks / sweep->lock.pixel_ticks;
    struct gap gap = widest_gap(bins, PHASE_BINS);
    double strobe = sample_px > 0 ? NAN : strobe_phase(&scan);
    if (!area->phase_known || sample_px > 0.9) {
        area->sample_px = 0.5;
        area->on_pixel_edges = true;
    } else if (!isnan(strobe)) {
        area->sample_px = strobe;
    } else if (sample_px > 0 || gap.size == 0) {
        area->sample_px = mean_phase(bins) + 0.5;
        area->on_pixel_edges = fabs(area->sample_px - 0.5) < 0.25;
    } else {
        area->sample_px = fmod(gap.start + (gap.size - 1) / 2.0, PHASE_BINS) / PHASE_BINS;
        /* Color that is half a pixel off is more often late than early. */
        area->sample_px += area->sample_px < 0.03;
        for (int i = -2; i <= 2; i++)
            area->on_pixel_edges |= bins[(i + PHASE_BINS) % PHASE_BINS] > 0;
    }
}

static double time_at(const struct scan *scan, int row, int column) {
    const struct vgk_sweep *sweep = scan->sweep;
    return sweep->row_starts[row] + (column + scan->area->sample_px) * sweep->lock.pixel_ticks;
}

static long column_at(const struct scan *scan, int row, double time) {
    return vgk_sweep_column(scan->sweep, row, scan->area->sample_px, time);
}

static double end_of(const struct scan *scan, size_t at) {
    return at + 1 < scan->track->count ? scan->track->times[at + 1] : scan->sweep->end;
}

static bool shows(const struct scan *scan, int row, size_t at) {
    return is_lit(scan->track->values[at]) &&
           column_at(scan, row, scan->track->times[at]) < column_at(scan, row, end_of(scan, at));
}

/* A sampled edge may be half a sample off, and so may the line's start where the samples drift
 * slowly. The second half is given only to captures too coarse to show one pixel anyway. */
static double doubt_ticks(const struct vgk_lock *lock) {
    double sample = lock->line.sample_ticks;
    return sample > 1.25 * lock->pixel_ticks ? sample : sample / 2;
}

/* The lit columns among first..end of one row, with the doubt in the design's favor. Looking in
 * from both ends spares the picture's own changes. */
static bool narrow_to_lit(const struct scan *scan, struct trail *trail, int row, int *first,
                          int *end) {
    double from = time_at(scan, row, *first), to = time_at(scan, row, *end - 1);
    size_t left = vgk_track_find_near(scan->track, trail->left + trail->stride, from);
    size_t right = vgk_track_find_near(scan->track, left + trail->right - trail->left, to);
    *trail = (struct trail){left, right, left - trail->left};
    while (left <= right && !shows(scan, row, left))
        left++;
    if (left > right || from > scan->sweep->end)
        return false;
    while (!shows(scan, row, right))
        right--;
    double doubt = doubt_ticks(&scan->sweep->lock);
    long lit_first = column_at(scan, row, scan->track->times[left] + doubt);
    long lit_end = column_at(scan, row, end_of(scan, right) - doubt);
    *first = lit_first > *first ? (int)lit_first : *first;
    *end = lit_end < *end ? (int)lit_end : *end;
    return *first < *end;
}

static void open_at(struct vgk_extent *extent, int cut) {
    extent->cut = cut;
    extent->first = extent->end = 0;
    extent->time = NAN;
}

static int middle_of_blanking(struct vgk_window window) {
    return window.start - (window.total > window.size ? (window.total - window.size) / 2 : 0);
}

/* For a picture so far out of place that it crosses the middle of blanking. */
static void move_cut(struct vgk_extent *extent, const uint32_t *ring, struct vgk_window window) {
    extent->searched = true;
    struct gap gap = widest_gap(ring, window.total);
    if (gap.size == 0 || window.total - gap.size > window.size)
        return;
    int first = (gap.start + gap.size) % window.total;
    first -= first - window.start > window.total / 2 ? window.total : 0;
    open_at(extent, first - (gap.size + 1) / 2);
}

static void widen(struct vgk_extent *extent, int first, int end, struct vgk_window window,
                  double time) {
    bool empty = extent->first >= extent->end;
    extent->first = empty || first < extent->first ? first : extent->first;
    extent->end = empty || end > extent->end ? end : extent->end;
    if (isnan(extent->time) && (first < window.start || end > window.start + window.size))
        extent->time = time;
}

static bool lit_at_column_cut(const struct scan *scan) {
    struct trail trail = {};
    for (int row = scan->sweep->first_pulsed_row + 1; row < scan->sweep->end_row; row++) {
        int first = scan->area->columns.cut, end = first + 1;
        if (narrow_to_lit(scan, &trail, row, &first, &end))
            return true;
    }
    return false;
}

/* The scratch holds two rows. */
static void search_columns(const struct scan *scan, uint32_t *scratch) {
    struct vgk_window window = vgk_lock_columns_shown(&scan->sweep->lock);
    uint32_t *values = scratch + window.total;
    for (int row = scan->sweep->first_pulsed_row; row < scan->sweep->end_row; row++) {
        vgk_sweep_sample(scan->sweep, scan->track, row, scan->area->sample_px, window.total,
                         values);
        for (int column = 0; column < window.total; column++)
            scratch[column] |= is_lit(values[column]);
    }
    move_cut(&scan->area->columns, scratch, window);
}

/* The row before the first pulse is the top of the picture in a run that starts at pixel (0, 0).
 * Reset lies just before it, so only its right half counts, and only to say that it is lit. */
static void scan_columns(const struct scan *scan, uint32_t *lit_rows) {
    const struct vgk_sweep *sweep = scan->sweep;
    struct vgk_window window = vgk_lock_columns_shown(&sweep->lock);
    struct vgk_extent *extent = &scan->area->columns;
    struct trail trail = {};
    int row = sweep->first_pulsed_row - (sweep->first_row < sweep->first_pulsed_row);
    for (; row < sweep->end_row; row++) {
        bool pulsed = row >= sweep->first_pulsed_row;
        int first = pulsed ? extent->cut : window.start + window.size / 2;
        int end = extent->cut + window.total;
        lit_rows[row] = first < end && narrow_to_lit(scan, &trail, row, &first, &end);
        if (lit_rows[row] && pulsed)
            widen(extent, first, end, window,
                  time_at(scan, row, first < window.start ? first : window.start + window.size));
    }
}

static void scan_rows(const struct scan *scan, const uint32_t *lit_rows) {
    struct vgk_window window = vgk_lock_rows_shown(&scan->sweep->lock);
    struct vgk_extent *extent = &scan->area->rows;
    int total = window.total;
    if (!extent->searched && lit_rows[(extent->cut % total + total) % total])
        move_cut(extent, lit_rows, window);
    for (int row = scan->sweep->first_row; row < scan->sweep->end_row; row++) {
        if (!lit_rows[row])
            continue;
        int from_cut = ((row - extent->cut) % total + total) % total + extent->cut;
        widen(extent, from_cut, from_cut + 1, window, scan->sweep->row_starts[row]);
    }
}

bool vgk_area_add(struct vgk_area *area, const struct vgk_sweep *sweep,
                  const struct vgk_track *track, struct vgk_error *error) {
    struct vgk_window columns = vgk_lock_columns_shown(&sweep->lock);
    struct vgk_window rows = vgk_lock_rows_shown(&sweep->lock);
    if (!area->started) {
        open_at(&area->columns, middle_of_blanking(columns));
        open_at(&area->rows, middle_of_blanking(rows));
        area->started = true;
    }
    uint32_t *scratch = calloc((size_t)rows.total + 2 * (size_t)columns.total, sizeof *scratch);
    if (!scratch)
        return vgk_fail_memory(error);
    const struct scan scan = {sweep, track, area};
    vgk_area_find_phase(area, sweep, track);
    if (!area->columns.searched && lit_at_column_cut(&scan))
        search_columns(&scan, scratch + rows.total);
    scan_columns(&scan, scratch);
    scan_rows(&scan, scratch);
    free(scratch);
    return true;
}

static struct vgk_placement place(const struct vgk_extent *extent, struct vgk_window window) {
    struct vgk_placement placement = {extent->end - extent->first, 0, extent->time};
    if (placement.size > 0 && extent->first < window.start)
        placement.offset = extent->first - window.start;
    else if (placement.size > 0 && extent->end > window.start + window.size)
        placement.offset = extent->end - window.start - window.size;
    return placement;
}

/* Color that changes between pixel edges belongs to either neighbor. The sample point takes the
 * nearer one; this is the step to the other, where that brings the picture back to the window. */
static int column_correction(const struct vgk_area *area, const struct vgk_lock *lock) {
    int offset = place(&area->columns, vgk_lock_columns_shown(lock)).offset;
    if (area->on_pixel_edges)
        return 0;
    return area->sample_px > 0.5 ? offset < 0 : -(offset > 0);
}

double vgk_area_sample_px(const struct vgk_area *area, const struct vgk_lock *lock) {
    return area->sample_px - column_correction(area, lock);
}

struct vgk_placement vgk_area_columns(const struct vgk_area *area, const struct vgk_lock *lock) {
    struct vgk_extent corrected = area->columns;
    corrected.first += column_correction(area, lock);
    corrected.end += column_correction(area, lock);
    return place(&corrected, vgk_lock_columns_shown(lock));
}

struct vgk_placement vgk_area_rows(const struct vgk_area *area, const struct vgk_lock *lock) {
    return place(&area->rows, vgk_lock_rows_shown(lock));
}
