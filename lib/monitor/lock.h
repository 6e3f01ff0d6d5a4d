/* What the syncs measure, and the pixel grid and mode that the monitor reads into it. */
#ifndef VGAKIT_MONITOR_LOCK_H
#define VGAKIT_MONITOR_LOCK_H

#include "monitor/lines.h"
#include <vgakit/monitor.h>

/* Limits of a raster, above every known mode's. */
constexpr int VGK_MAX_COLUMNS = 16384;
constexpr int VGK_MAX_ROWS = 8192;

struct vgk_lock {
    struct vgk_line_timing line;
    int v_total, v_sync, v_positive; /* or VGK_UNMEASURED */
    int lines_seen;                  /* with no v_total, the frame has at least this many */
    bool interlaced;
    double vsync_offset_ticks; /* or NAN */

    int h_total;
    double pixel_ticks;
    const struct vgk_mode *mode; /* the one to judge against, or nullptr */
};

enum { VGK_CLUE_COUNT = 256 };

/* Some places where the color changes. They show the pixel grid, and the lit area. */
struct vgk_color_clues {
    size_t count;
    double along[VGK_CLUE_COUNT]; /* the share of the line, from the hsync leading edge */
    int row[VGK_CLUE_COUNT];      /* from a vsync pulse; negative before it */
};

/* Fills in h_total, pixel_ticks and mode. */
void vgk_lock_detect(struct vgk_lock *lock, const struct vgk_color_clues *clues,
                     const struct vgk_monitor_desc *desc);

/* The pixel clock by the time scale and --clock, or NAN. It need not be plausible. */
double vgk_lock_pixel_hz(const struct vgk_lock *lock, const struct vgk_monitor_desc *desc);
bool vgk_lock_rate_is_real(const struct vgk_lock *lock, double pixel_hz);

/* A span of time in pixels, to the nearest. */
int vgk_lock_pixels_in(const struct vgk_lock *lock, double ticks);

/* The lines from one vsync pulse to the next: measured, else the mode's, else those seen. */
int vgk_lock_rows(const struct vgk_lock *lock);

/* The part of one axis that a monitor shows, counted from the sync's leading edge. */
struct vgk_window {
    int start, size, total;
};

struct vgk_window vgk_lock_columns_shown(const struct vgk_lock *lock);
struct vgk_window vgk_lock_rows_shown(const struct vgk_lock *lock);

#endif
