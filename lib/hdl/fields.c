#include "hdl/fields.h"
#include <assert.h>
#include <stdarg.h>
#include <string.h>
#include <vgakit/mode_text.h>

void vgk_fields_add(struct vgk_fields *fields, struct vgk_field field) {
    assert(fields->count < VGK_MAX_FIELDS);
    fields->list[fields->count++] = field;
}

void vgk_fields_number(struct vgk_fields *fields, const char *name, int64_t number) {
    vgk_fields_add(fields, VGK_NUMBER(name, number));
}

void vgk_fields_format(struct vgk_fields *fields, const char *name, const char *format, ...) {
    char *text = fields->texts[fields->count];
    vgk_fields_add(fields, VGK_TEXT(name, text));
    va_list values;
    va_start(values, format);
    vsnprintf(text, VGK_NAME_BYTES, format, values);
    va_end(values);
}

void vgk_fields_text(struct vgk_fields *fields, const char *name, const char *text) {
    vgk_fields_format(fields, name, "%s", text);
}

void vgk_fields_name(struct vgk_fields *fields, const char *path, const char *fallback,
                     const char *const *taken) {
    char name[VGK_NAME_BYTES];
    vgk_identifier_from_path(name, path && strcmp(path, "-") != 0 ? path : fallback, taken);
    vgk_fields_text(fields, "name", name);
    for (char *at = name; *at; at++)
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - 'a' + 'A');
    vgk_fields_text(fields, "prefix", name);
}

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
