#include "monitor/lock.h"
#include <math.h>

double vgk_lock_pixel_hz(const struct vgk_lock *lock, const struct vgk_monitor_desc *desc) {
    double mode_hz = lock->mode ? (double)lock->mode->pixel_clock_hz : NAN;
    double clock_hz = (double)desc->clock_hz;
    if (desc->clock_hz && desc->source.clock_ticks[0] > 0)
        return clock_hz * desc->source.clock_ticks[0] / lock->pixel_ticks;
    if (desc->clock_hz)
        return clock_hz / fmax(1, round(clock_hz / mode_hz));
    if (desc->assume_mode_clock)
        return mode_hz;
    return desc->source.tick_s > 0 ? 1 / (lock->pixel_ticks * desc->source.tick_s) : NAN;
}

bool vgk_lock_rate_is_real(const struct vgk_lock *lock, double pixel_hz) {
    return (pixel_hz >= 1e6 && pixel_hz <= 1e9) ||
           (lock->mode && fabs(pixel_hz / (double)lock->mode->pixel_clock_hz - 1) <= 0.05);
}

int vgk_lock_rows(const struct vgk_lock *lock) {
    int rows = lock->v_total != VGK_UNMEASURED ? lock->v_total >> lock->interlaced
               : lock->mode                    ? lock->mode->v.total >> lock->mode->interlaced
                                               : lock->lines_seen;
    return rows < 1 ? 1 : rows < VGK_MAX_ROWS ? rows : VGK_MAX_ROWS;
}

struct vgk_window vgk_lock_columns_shown(const struct vgk_lock *lock) {
    if (!lock->mode)
        return (struct vgk_window){0, lock->h_total, lock->h_total};
    const struct vgk_axis *axis = &lock->mode->h;
    return (struct vgk_window){axis->sync + axis->back, axis->active, lock->h_total};
}

struct vgk_window vgk_lock_rows_shown(const struct vgk_lock *lock) {
    int rows = vgk_lock_rows(lock);
    if (!lock->mode)
        return (struct vgk_window){0, rows, rows};
    const struct vgk_axis *axis = &lock->mode->v;
    return (struct vgk_window){axis->sync + axis->back, axis->active >> lock->mode->interlaced,
                               rows};
}

int vgk_lock_pixels_in(const struct vgk_lock *lock, double ticks) {
    return (int)lround(fmin(ticks / lock->pixel_ticks, 1e9));
}
