/* A mode's timing diagram, as SVG. */
#include "hdl/timing_fields.h"
#include "timing/figure.h"
#include <string.h>
#include <vgakit/counters.h>

static const char diagram_svg_in[] = {
#embed "templates/diagram.svg.in" suffix(, 0)
};

enum { SPANS = 4 };

struct panel {
    const struct vgk_axis *axis;
    bool vertical;
    uint64_t clocks_per_count, clock_hz;
    int counts[SPANS]; /* at the start of each span */
};

/* Microseconds along a line, and milliseconds down a frame. */
static char *append_time(char *end, const struct panel *panel, int counts) {
    uint64_t clocks = (uint64_t)counts * panel->clocks_per_count;
    uint64_t thousandths =
        vgk_divide_rounded(clocks * (panel->vertical ? 1000000 : 1000000000), panel->clock_hz);
    end = vgk_append(end, vgk_figure(thousandths, 3, 3).text);
    return vgk_append(end, panel->vertical ? " ms" : " &#181;s");
}

static void span_row(const void *data, size_t index, struct vgk_field *fields, char *scratch) {
    static const char names[SPANS][12] = {"picture", "front porch", "sync", "back porch"};
    static const int edges[SPANS + 1] = {100, 390, 540, 700, 860};
    const struct panel *panel = data;
    const struct vgk_axis *axis = panel->axis;
    const int lengths[SPANS] = {axis->active, axis->front, axis->sync, axis->back};
    append_time(scratch, panel, lengths[index]);
    fields[0] = VGK_TEXT("span", names[index]);
    fields[1] = VGK_NUMBER("length", lengths[index]);
    fields[2] = VGK_TEXT("time", scratch);
    fields[3] = VGK_NUMBER("count", panel->counts[index]);
    fields[4] = VGK_NUMBER("left", edges[index]);
    fields[5] = VGK_NUMBER("middle", (edges[index] + edges[index + 1]) / 2);
}

static void panel_row(const void *data, size_t index, struct vgk_field *fields, char *scratch) {
    const struct panel *panel = (const struct panel *)data + index;
    int used = snprintf(scratch, VGK_ROW_SCRATCH_BYTES,
                        panel->vertical ? "A frame: %d lines, " : "A line: %d pixels, ",
                        panel->axis->total);
    append_time(scratch + used, panel, panel->axis->total);
    fields[0] = VGK_TEXT("title", scratch);
    fields[1] = VGK_NUMBER("top", 44 + 202 * index);
    fields[2] = VGK_TEXT("pin", panel->vertical ? "vsync" : "hsync");
    fields[3] = VGK_NUMBER("positive", panel->axis->sync_positive);
    fields[4] = VGK_NUMBER("last_count", panel->counts[0]);
    fields[5] = VGK_ROWS("spans", SPANS, span_row, panel);
}

bool vgk_timing_write_svg(FILE *file, const struct vgk_timing_desc *desc, struct vgk_error *error) {
    if (!vgk_timing_check(desc, error))
        return false;
    struct vgk_mode mode = *desc->mode;
    for (char *mark = mode.name; (mark = strpbrk(mark, "<>&"));)
        *mark = '_';
    struct vgk_counters at = vgk_mode_counters(&mode, desc->vsync_phase, desc->latency);
    const struct panel panels[] = {
        {.axis = &mode.h,
         .clocks_per_count = 1,
         .clock_hz = mode.pixel_clock_hz,
         .counts = {at.active_start_x, at.active_end_x, at.hsync_start_x, at.hsync_end_x}},
        {.axis = &mode.v,
         .vertical = true,
         .clocks_per_count = mode.h.total,
         .clock_hz = mode.pixel_clock_hz,
         .counts = {0, mode.v.active, at.vsync_start_y, at.vsync_end_y}},
    };
    struct vgk_fields fields = {};
    vgk_fields_timing(&fields, &(struct vgk_timing_desc){.mode = &mode, .latency = desc->latency});
    vgk_fields_text(&fields, "refresh_hz", vgk_figure(vgk_mode_refresh_millihz(&mode), 3, 2).text);
    vgk_fields_add(&fields, VGK_ROWS("axes", VGK_COUNT(panels), panel_row, panels));
    vgk_template_write(file, diagram_svg_in, fields.list);
    return true;
}
