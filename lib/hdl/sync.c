/* Sync generators in Verilog and VHDL. */
#include "hdl/timing_fields.h"

static const char sync_v_in[] = {
#embed "templates/sync.v.in" suffix(, 0)
};
static const char sync_vhd_in[] = {
#embed "templates/sync.vhd.in" suffix(, 0)
};

/* The names that the templates declare. */
static const char *const taken[] = {
    "clk",        "rst",         "enable",     "hsync",    "vsync",     "active",     "x",
    "y",          "frame_start", "h",          "v",        "r",         "line_end",   "frame_end",
    "last_line",  "shown_line",  "vsync_line", "level",    "holds",     "pulse",      "active_at",
    "hsync_rise", "hsync_fall",  "h_ending",   "v_last",   "block_x",   "block_y",    "part_x",
    "part_y",     "registers",   "at_reset",   "rtl",      "h_active",  "h_front",    "h_sync",
    "h_back",     "h_total",     "h_pulse",    "v_active", "v_front",   "v_sync",     "v_back",
    "v_total",    "v_pulse",     "latency",    "scale",    "active_on", "active_off", "hsync_on",
    "hsync_off",  "vsync_at",    "vsync_h",    "vsync_on", "vsync_off", "shown_on",   "shown_off",
    nullptr};

/* The generator looks two counts ahead. */
static bool check_width(const struct vgk_mode *mode, struct vgk_error *error) {
    if (mode->h.active > 1)
        return true;
    vgk_fail(error, "%s is too narrow for a sync generator", mode->name);
    return vgk_hint(error, "give a mode that is at least 2 pixels wide");
}

static bool check_scale(const struct vgk_mode *mode, int scale, struct vgk_error *error) {
    int most = mode->h.active < mode->v.active ? mode->h.active : mode->v.active;
    if (most > VGK_SYNC_MAX_SCALE)
        most = VGK_SYNC_MAX_SCALE;
    if (scale >= 1 && scale <= most)
        return true;
    vgk_fail(error, "a scale of %d does not suit %s", scale, mode->name);
    return vgk_hint(error, "give 1 to %d", most);
}

static int blocks(int pixels, int scale) {
    return (pixels + scale - 1) / scale;
}

static void add_scale(struct vgk_fields *fields, const struct vgk_mode *mode, int scale) {
    vgk_fields_number(fields, "scale", scale);
    vgk_fields_number(fields, "scaled", scale > 1);
    vgk_fields_number(fields, "counts_blocks", (scale & (scale - 1)) != 0);
    vgk_fields_number(fields, "blocks_x", blocks(mode->h.active, scale));
    vgk_fields_number(fields, "blocks_y", blocks(mode->v.active, scale));
    vgk_fields_number(fields, "x_top", vgk_counter_bits(blocks(mode->h.total, scale)) - 1);
    vgk_fields_number(fields, "y_top", vgk_counter_bits(blocks(mode->v.total, scale)) - 1);
    vgk_fields_number(fields, "part_bits", vgk_counter_bits(scale));
    vgk_fields_number(fields, "part_top", vgk_counter_bits(scale) - 1);
}

/* While the counters are at their first pixel, the pins are still in the frame before. */
static void add_reset_levels(struct vgk_fields *fields, const struct vgk_timing_desc *timing) {
    const struct vgk_mode *mode = timing->mode;
    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){mode, timing->vsync_phase});
    vgk_beam_seek(&beam, (uint64_t)mode->h.total * mode->v.total - (uint64_t)timing->latency);
    vgk_fields_number(fields, "active_0", beam.active);
    vgk_fields_number(fields, "hsync_0", beam.hsync);
    vgk_fields_number(fields, "vsync_0", beam.vsync);
}

bool vgk_sync_write(FILE *file, const struct vgk_sync_desc *desc, struct vgk_error *error) {
    int scale = desc->scale ? desc->scale : 1;
    if (!vgk_timing_check(&desc->timing, error) || !check_width(desc->timing.mode, error) ||
        !check_scale(desc->timing.mode, scale, error))
        return false;
    struct vgk_fields fields = {};
    vgk_fields_name(&fields, desc->timing.path, "vga_sync", taken);
    vgk_fields_timing(&fields, &desc->timing);
    vgk_fields_number(&fields, "enable", desc->enable);
    vgk_fields_number(&fields, "initial", !desc->no_initial);
    add_scale(&fields, desc->timing.mode, scale);
    add_reset_levels(&fields, &desc->timing);
    vgk_template_write(file, desc->vhdl ? sync_vhd_in : sync_v_in, fields.list);
    return true;
}
