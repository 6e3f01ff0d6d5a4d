#include <vgakit/counters.h>

struct vgk_counters vgk_mode_counters(const struct vgk_mode *mode, enum vgk_vsync_phase phase,
                                      int latency) {
    const struct vgk_axis *h = &mode->h;
    const struct vgk_axis *v = &mode->v;
    /* Counted from the start of the line before, since an aligned vsync changes there. */
    int vsync_x = latency + (vgk_vsync_is_aligned(mode, phase) ? vgk_axis_sync_start(h) : h->total);
    int lines = vsync_x / h->total - 1;
    return (struct vgk_counters){
        .x_bits = vgk_counter_bits(h->total),
        .y_bits = vgk_counter_bits(v->total),
        .active_start_x = latency,
        .active_end_x = (h->active + latency) % h->total,
        .hsync_start_x = (vgk_axis_sync_start(h) + latency) % h->total,
        .hsync_end_x = (vgk_axis_sync_end(h) + latency) % h->total,
        .vsync_start_y = (vgk_axis_sync_start(v) + lines) % v->total,
        .vsync_end_y = (vgk_axis_sync_end(v) + lines) % v->total,
        .vsync_x = vsync_x % h->total,
    };
}
