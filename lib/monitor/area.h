/* Where in the raster the color is lit, or the data enable is high, over any number of sweeps. */
#ifndef VGAKIT_MONITOR_AREA_H
#define VGAKIT_MONITOR_AREA_H

#include "monitor/sweep.h"

/* The raster is a ring on both axes. It is opened at `cut`, a dark place, and counted from there.
 */
struct vgk_extent {
    int cut, first, end; /* first is not below end while nothing is lit */
    bool searched;       /* the cut has been moved to the widest dark gap */
    double time;         /* when the extent first reached outside the window, or NAN */
};

/* Start it zeroed. */
struct vgk_area {
    bool started, phase_known;
    bool on_pixel_edges; /* some changes are in step with hsync */
    double sample_px;    /* the place in a pixel that is farthest from the changes */
    struct vgk_extent columns, rows;
};

/* What an extent says about the picture's place. */
struct vgk_placement {
    int size;   /* 0 where nothing is lit */
    int offset; /* from the window; for a smaller size, the least that explains it */
    double time;
};

/* Learns the sample point, if it is not known yet. vgk_area_add does this too. */
void vgk_area_find_phase(struct vgk_area *area, const struct vgk_sweep *sweep,
                         const struct vgk_track *track);
bool vgk_area_add(struct vgk_area *area, const struct vgk_sweep *sweep,
                  const struct vgk_track *track, struct vgk_error *error);

/* The sample point that makes a shift of less than a pixel no offset: from -0.5 to 1.5. */
double vgk_area_sample_px(const struct vgk_area *area, const struct vgk_lock *lock);
struct vgk_placement vgk_area_columns(const struct vgk_area *area, const struct vgk_lock *lock);
struct vgk_placement vgk_area_rows(const struct vgk_area *area, const struct vgk_lock *lock);

#endif
