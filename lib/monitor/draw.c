#include "monitor/state.h"
#include <math.h>
#include <string.h>

/* The raster view's colors. Each shows only where the signal is black. */
enum {
    SYNC_COLOR = 0x283C78,
    PORCH_COLOR = 0x484848,
    WINDOW_EDGE_COLOR = 0x30D060,
    STRAY_COLOR = 0xFF2020, /* lit outside the window */
    UNKNOWN_COLOR = 0xFF00FF,
};

static void sample_row(const struct vgk_monitor *monitor, int row, int first_column, int count,
                       uint32_t *values) {
    const struct vgk_sweep *sweep = &monitor->shown;
    if (row >= sweep->first_row && row < sweep->end_row)
        vgk_sweep_sample(sweep, monitor->shown_color, row, first_column + monitor->shown_sample_px,
                         count, values);
    else
        memset(values, 0, (size_t)count * sizeof *values);
}

/* An interlaced mode's field is shown with each line twice. */
static bool draw_picture(const struct vgk_monitor *monitor, struct vgk_image *image,
                         struct vgk_error *error) {
    const struct vgk_lock *lock = &monitor->shown.lock;
    struct vgk_window columns = vgk_lock_columns_shown(lock), rows = vgk_lock_rows_shown(lock);
    int doubled = lock->mode && lock->mode->interlaced;
    if (!vgk_image_reserve(image, columns.size, rows.size << doubled, error))
        return false;
    for (int y = 0; y < image->height; y++) {
        vgk_argb *pixels = image->pixels + (size_t)y * (size_t)image->width;
        sample_row(monitor, rows.start + (y >> doubled), columns.start, columns.size, pixels);
        for (int x = 0; x < image->width; x++)
            pixels[x] |= VGK_OPAQUE;
    }
    return true;
}

static bool within(struct vgk_window window, int place, int margin) {
    return place >= window.start - margin && place < window.start + window.size + margin;
}

struct marks {
    struct vgk_window columns, rows;
    long sync_columns, sync_rows;
};

static uint32_t marked(const struct marks *marks, int x, int y, uint32_t value) {
    if (value & VGK_TRACK_UNKNOWN)
        return UNKNOWN_COLOR;
    if (within(marks->columns, x, 0) && within(marks->rows, y, 0))
        return value;
    if (value)
        return STRAY_COLOR;
    if (within(marks->columns, x, 1) && within(marks->rows, y, 1))
        return WINDOW_EDGE_COLOR;
    return x < marks->sync_columns || y < marks->sync_rows ? SYNC_COLOR : PORCH_COLOR;
}

static bool draw_raster(const struct vgk_monitor *monitor, struct vgk_image *image,
                        struct vgk_error *error) {
    const struct vgk_lock *lock = &monitor->shown.lock;
    const struct marks marks = {vgk_lock_columns_shown(lock), vgk_lock_rows_shown(lock),
                                lround(lock->line.sync_ticks / lock->pixel_ticks), lock->v_sync};
    if (!vgk_image_reserve(image, marks.columns.total, marks.rows.total, error))
        return false;
    for (int y = 0; y < image->height; y++) {
        vgk_argb *pixels = image->pixels + (size_t)y * (size_t)image->width;
        sample_row(monitor, y, 0, image->width, pixels);
        for (int x = 0; x < image->width; x++) {
            bool in_sync = x < marks.sync_columns || y < marks.sync_rows;
            /* With no mode there is no window, and only the syncs are marked. */
            bool bare_sync = !lock->mode && in_sync && !pixels[x];
            pixels[x] = VGK_OPAQUE | (bare_sync ? SYNC_COLOR : marked(&marks, x, y, pixels[x]));
        }
    }
    return true;
}

bool vgk_monitor_draw(const struct vgk_monitor *monitor, enum vgk_view view,
                      struct vgk_image *image, struct vgk_error *error) {
    if (!monitor->shown_color) {
        vgk_fail(error, "the signal holds no complete picture");
        return vgk_hint(error, "let it run for two frames or more");
    }
    return view == VGK_VIEW_RASTER ? draw_raster(monitor, image, error)
                                   : draw_picture(monitor, image, error);
}
