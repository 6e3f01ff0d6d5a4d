/* Measures one piece of a run, and finds its pixels and its mode. */
#ifndef VGAKIT_MONITOR_PIECE_H
#define VGAKIT_MONITOR_PIECE_H

#include "monitor/state.h"

/* A span of lines and the vsync pulses at its ends, where it has them. */
struct vgk_piece {
    struct vgk_line_span span;
    const struct vgk_pulse *opening, *closing;
};

/* Lists a piece's lines and gives their lock, which is the last stretch's where that still fits.
 * With too few lines, the count is 0. */
bool vgk_piece_lock_on(struct vgk_monitor *monitor, const struct vgk_piece *piece,
                       struct vgk_lock *lock, struct vgk_error *error);

/* The three steps to a new lock: list the lines with nothing known of them; count them; detect the
 * pixels and the mode, and list the lines again by those. */
bool vgk_piece_discover(struct vgk_monitor *monitor, const struct vgk_piece *piece,
                        struct vgk_error *error);
struct vgk_lock vgk_piece_measure(const struct vgk_lines *lines, const struct vgk_piece *piece);
bool vgk_piece_acquire(struct vgk_monitor *monitor, const struct vgk_piece *piece,
                       struct vgk_lock *lock, struct vgk_error *error);

/* The listed line that starts nearest to the vsync edge. */
long vgk_piece_row0_line(const struct vgk_lines *lines, const struct vgk_piece *piece);

/* The whole lines between two times, or VGK_UNMEASURED where either is NAN. */
int vgk_lines_between(const struct vgk_lines *lines, double from, double to);

/* What either has not measured counts as alike. */
bool vgk_locks_alike(const struct vgk_lock *known, const struct vgk_lock *next);

#endif
