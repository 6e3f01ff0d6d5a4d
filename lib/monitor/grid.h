/* How many pixels a line has. The syncs alone fix only the ratio of the pulse to the line, so this
 * goes by the clocks where they fit, and else by the grid that all edges fall on. */
#ifndef VGAKIT_MONITOR_GRID_H
#define VGAKIT_MONITOR_GRID_H

#include "monitor/lock.h"

struct vgk_grid_evidence {
    const struct vgk_lock *lock;
    const struct vgk_color_clues *clues;
    const struct vgk_pins_info *source;
};

/* The count within `reach` pixels of the mode's total that fits best, or 0. */
int vgk_grid_near(const struct vgk_grid_evidence *evidence, const struct vgk_mode *mode, int reach);

/* The likeliest count where no mode helps. */
int vgk_grid_alone(const struct vgk_grid_evidence *evidence);

/* Whether the color changes on this grid, at any one phase. */
bool vgk_grid_fits_color(const struct vgk_grid_evidence *evidence, int count);

#endif
