/* One pass of the beam from a vsync pulse to the next, or the part of it that the run holds. */
#ifndef VGAKIT_MONITOR_SWEEP_H
#define VGAKIT_MONITOR_SWEEP_H

#include "monitor/lock.h"

struct vgk_sweep {
    struct vgk_lock lock;
    double *row_starts; /* by row; set from first_row up to end_row, which starts the row after */
    size_t capacity;
    int first_row, end_row;
    int first_pulsed_row; /* the rows before it precede hsync, and are extrapolated */
    double end;           /* nothing is known from this time on */
};

struct vgk_sweep_desc {
    const struct vgk_lock *lock;
    const struct vgk_lines *lines;
    long row0_line;  /* the index of the line that is row 0, which may be outside the lines */
    int rows_before; /* how many rows to extrapolate before the first line */
    double end;
};

bool vgk_sweep_place(struct vgk_sweep *sweep, const struct vgk_sweep_desc *desc,
                     struct vgk_error *error);

/* How many of the window's rows the run does not hold. */
int vgk_sweep_missing_rows(const struct vgk_sweep *sweep);

/* The first column whose sample point is at or after this time. */
long vgk_sweep_column(const struct vgk_sweep *sweep, int row, double sample_px, double time);

/* The track's values at the sample points of `count` columns. Column N's is at N + sample_px. */
void vgk_sweep_sample(const struct vgk_sweep *sweep, const struct vgk_track *track, int row,
                      double sample_px, int count, uint32_t *values);

#endif
