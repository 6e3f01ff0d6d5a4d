/* A mode's figures as Verilog macros, a VHDL package or a C header. */
#include "hdl/timing_fields.h"
#include <vgakit/counters.h>

static const char mode_h_in[] = {
#embed "templates/mode.h.in" suffix(, 0)
};
static const char mode_vh_in[] = {
#embed "templates/mode.vh.in" suffix(, 0)
};
static const char mode_vhd_in[] = {
#embed "templates/mode.vhd.in" suffix(, 0)
};

struct constant {
    const char *name;
    int value;
};

static void constant_row(const void *data, size_t index, struct vgk_field *fields, char *) {
    const struct constant *constant = (const struct constant *)data + index;
    fields[0] = VGK_TEXT("constant", constant->name);
    fields[1] = VGK_NUMBER("value", constant->value);
}

bool vgk_timing_write_constants(FILE *file, const struct vgk_timing_desc *desc,
                                enum vgk_constants_format format, struct vgk_error *error) {
    if (!vgk_timing_check(desc, error))
        return false;
    const struct vgk_mode *mode = desc->mode;
    struct vgk_counters at = vgk_mode_counters(mode, desc->vsync_phase, desc->latency);
    const struct constant constants[] = {
        {"H_ACTIVE", mode->h.active},
        {"H_FRONT", mode->h.front},
        {"H_SYNC", mode->h.sync},
        {"H_BACK", mode->h.back},
        {"H_TOTAL", mode->h.total},
        {"V_ACTIVE", mode->v.active},
        {"V_FRONT", mode->v.front},
        {"V_SYNC", mode->v.sync},
        {"V_BACK", mode->v.back},
        {"V_TOTAL", mode->v.total},
        {"X_BITS", at.x_bits},
        {"Y_BITS", at.y_bits},
        {"LATENCY", desc->latency},
        {"ACTIVE_START_X", at.active_start_x},
        {"ACTIVE_END_X", at.active_end_x},
        {"HSYNC_START_X", at.hsync_start_x},
        {"HSYNC_END_X", at.hsync_end_x},
        {"VSYNC_START_Y", at.vsync_start_y},
        {"VSYNC_END_Y", at.vsync_end_y},
        {"VSYNC_X", at.vsync_x},
    };
    const char *taken[VGK_COUNT(constants) + 4] = {"PIXEL_CLOCK_HZ", "HSYNC_LEVEL", "VSYNC_LEVEL"};
    for (size_t i = 0; i < VGK_COUNT(constants); i++)
        taken[3 + i] = constants[i].name;
    struct vgk_fields fields = {};
    vgk_fields_name(&fields, desc->path, "vga_timing", taken);
    vgk_fields_timing(&fields, desc);
    vgk_fields_number(&fields, "wide_clock", mode->pixel_clock_hz > INT32_MAX);
    vgk_fields_add(&fields, VGK_ROWS("constants", VGK_COUNT(constants), constant_row, constants));
    vgk_template_write(file,
                       format == VGK_CONSTANTS_VERILOG ? mode_vh_in
                       : format == VGK_CONSTANTS_VHDL  ? mode_vhd_in
                                                       : mode_h_in,
                       fields.list);
    return true;
}
