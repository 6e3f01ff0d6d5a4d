#include "hdl/timing_fields.h"
#include "timing/figure.h"
#include <vgakit/mode_text.h>

static void add_axis(struct vgk_fields *fields, const struct vgk_axis *axis,
                     const char names[8][9]) {
    int bits = vgk_counter_bits(axis->total);
    const int values[] = {axis->active, axis->front,         axis->sync, axis->back,
                          axis->total,  axis->sync_positive, bits,       bits - 1};
    for (size_t i = 0; i < VGK_COUNT(values); i++)
        vgk_fields_number(fields, names[i], values[i]);
}

void vgk_fields_timing(struct vgk_fields *fields, const struct vgk_timing_desc *desc) {
    static const char h_names[][9] = {"h_active", "h_front", "h_sync", "h_back",
                                      "h_total",  "h_pulse", "h_bits", "h_top"};
    static const char v_names[][9] = {"v_active", "v_front", "v_sync", "v_back",
                                      "v_total",  "v_pulse", "v_bits", "v_top"};
    const struct vgk_mode *mode = desc->mode;
    char name[sizeof mode->name];
    vgk_comment_text(name, sizeof name, mode->name);
    vgk_fields_text(fields, "mode", name);
    vgk_fields_number(fields, "clock_hz", (int64_t)mode->pixel_clock_hz);
    vgk_fields_text(fields, "clock_mhz", vgk_figure_mhz(mode->pixel_clock_hz).text);
    vgk_fields_number(fields, "latency", desc->latency);
    vgk_fields_number(fields, "aligned", vgk_vsync_is_aligned(mode, desc->vsync_phase));
    add_axis(fields, &mode->h, h_names);
    add_axis(fields, &mode->v, v_names);
}

bool vgk_timing_check(const struct vgk_timing_desc *desc, struct vgk_error *error) {
    if (!vgk_mode_require_progressive(desc->mode, error))
        return false;
    if (desc->latency >= 0 && desc->latency < desc->mode->h.total)
        return true;
    vgk_fail(error, "a latency of %d does not fit in a line of %s", desc->latency,
             desc->mode->name);
    return vgk_hint(error, "give 0 to %d", desc->mode->h.total - 1);
}
