/* The lines in a span of the hsync track: where each starts, and whether they are all alike. */
#ifndef VGAKIT_MONITOR_LINES_H
#define VGAKIT_MONITOR_LINES_H

#include "monitor/track.h"

struct vgk_line_timing {
    double line_ticks, sync_ticks;
    bool positive;
    double sample_ticks;    /* edges fall on a grid this coarse, unrelated to the pixels; or 0 */
    double shortest_ticks;  /* a shorter phase is a glitch */
    double tolerance_ticks; /* lines that differ by more are irregular */
};

struct vgk_lines {
    double *starts, *widths; /* the last width is NAN where the pulse has not ended */
    size_t count, starts_capacity, widths_capacity;
    struct vgk_line_timing timing;
    struct vgk_incident glitch, unknown;
    struct vgk_incident odd_line, odd_sync; /* the size is the odd length */
    bool broken;                            /* a line is over a tenth off: a lost or extra pulse */
};

struct vgk_line_span {
    const struct vgk_track *track;
    double from, to;
    bool start_up; /* leave out whatever comes before the signal settles */
};

/* Works the timing out with nothing known. The count is 0 where there are too few lines. */
bool vgk_lines_discover(struct vgk_lines *lines, const struct vgk_line_span *span,
                        double sample_ticks, struct vgk_error *error);

/* Holds the lines against a timing, and takes the mean lengths of those that fit it. */
bool vgk_lines_follow(struct vgk_lines *lines, const struct vgk_line_span *span,
                      const struct vgk_line_timing *timing, struct vgk_error *error);

/* The line whose start is nearest, which may lie before the first or after the last. */
long vgk_lines_nearest(const struct vgk_lines *lines, double time);
double vgk_lines_start(const struct vgk_lines *lines, long index);

void vgk_lines_free(struct vgk_lines *lines);

static inline bool vgk_lines_regular(const struct vgk_lines *lines) {
    return lines->count > 0 && !lines->odd_line.count && !lines->odd_sync.count;
}

#endif
