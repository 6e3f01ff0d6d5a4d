#include "monitor/sweep.h"
#include "base/array.h"
#include <math.h>

static long clamp(long value, long low, long high) {
    return value < low ? low : value > high ? high : value;
}

bool vgk_sweep_place(struct vgk_sweep *sweep, const struct vgk_sweep_desc *desc,
                     struct vgk_error *error) {
    long rows = vgk_lock_rows(desc->lock);
    if (!VGK_RESERVE(sweep->row_starts, sweep->capacity, (size_t)rows + 1, error))
        return false;
    sweep->lock = *desc->lock;
    sweep->end = desc->end;
    sweep->first_pulsed_row = (int)clamp(-desc->row0_line, 0, rows);
    sweep->first_row = (int)clamp(-desc->row0_line - desc->rows_before, 0, rows);
    sweep->end_row = (int)clamp((long)desc->lines->count - desc->row0_line, sweep->first_row, rows);
    for (int row = sweep->first_row; row <= sweep->end_row; row++)
        sweep->row_starts[row] = vgk_lines_start(desc->lines, desc->row0_line + row);
    while (sweep->first_row < sweep->first_pulsed_row && sweep->first_row < sweep->end_row &&
           sweep->row_starts[sweep->first_row + 1] <= 0)
        sweep->first_row++;
    return true;
}

int vgk_sweep_missing_rows(const struct vgk_sweep *sweep) {
    struct vgk_window rows = vgk_lock_rows_shown(&sweep->lock);
    struct vgk_window columns = vgk_lock_columns_shown(&sweep->lock);
    double pixel = sweep->lock.pixel_ticks;
    /* A run that starts at pixel (0, 0) may give that pixel less than its time. */
    double lead = (columns.start + 2) * pixel, reach = (columns.start + columns.size - 1) * pixel;
    int missing = 0;
    for (int row = rows.start; row < rows.start + rows.size && row < rows.total; row++) {
        missing += row < sweep->first_row || row >= sweep->end_row ||
                   sweep->row_starts[row] + lead < 0 ||
                   fmin(sweep->row_starts[row] + reach, sweep->row_starts[row + 1]) > sweep->end;
    }
    return missing;
}

long vgk_sweep_column(const struct vgk_sweep *sweep, int row, double sample_px, double time) {
    double column = (time - sweep->row_starts[row]) / sweep->lock.pixel_ticks - sample_px;
    return (long)ceil(column < -1e6 ? -1e6 : column > 1e6 ? 1e6 : column);
}

void vgk_sweep_sample(const struct vgk_sweep *sweep, const struct vgk_track *track, int row,
                      double sample_px, int count, uint32_t *values) {
    double pixel = sweep->lock.pixel_ticks, first = sweep->row_starts[row] + sample_px * pixel;
    size_t at = vgk_track_find(track, first);
    for (int i = 0; i < count; i++) {
        double time = first + i * pixel;
        at += at + 1 < track->count && track->times[at + 1] <= time;
        while (at + 1 < track->count && track->times[at + 1] <= time)
            at++;
        values[i] = time <= sweep->end ? track->values[at] : 0;
    }
}
