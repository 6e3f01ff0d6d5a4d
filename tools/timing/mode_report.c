#include "timing/mode_report.h"
#include "cli.h"
#include <vgakit/counters.h>
#include <vgakit/mode_text.h>

static const char *const sources[] = {"dmt", "cta", "common", "alias", "custom"};

static const char *polarity(const struct vgk_axis *axis) {
    return axis->sync_positive ? "positive" : "negative";
}

static double refresh_hz(const struct vgk_mode *mode) {
    return (double)vgk_mode_refresh_millihz(mode) / 1000;
}

static double line_seconds(const struct vgk_mode *mode) {
    return mode->h.total / (double)mode->pixel_clock_hz;
}

static void print_axis(const struct vgk_axis *axis, const char *counts, const char *times,
                       double time_per_count) {
    printf("%-10s %9d %9d %9d %9d %9d  %s\n", counts, axis->active, axis->front, axis->sync,
           axis->back, axis->total, polarity(axis));
    printf("%-10s %9.3f %9.3f %9.3f %9.3f %9.3f\n", times, axis->active * time_per_count,
           axis->front * time_per_count, axis->sync * time_per_count, axis->back * time_per_count,
           axis->total * time_per_count);
}

static void print_counters(const struct vgk_timing_desc *desc) {
    const struct vgk_mode *mode = desc->mode;
    struct vgk_counters at = vgk_mode_counters(mode, desc->vsync_phase, desc->latency);
    printf("\nx counts 0 to %d in %d bits, and y 0 to %d in %d bits, from the first visible "
           "pixel.\n",
           mode->h.total - 1, at.x_bits, mode->v.total - 1, at.y_bits);
    if (desc->latency)
        printf("A latency of %d puts every edge that many counts later.\n", desc->latency);
    printf("active  goes high at x = %d and low at x = %d, on %d lines\n", at.active_start_x,
           at.active_end_x, mode->v.active);
    const char *levels[] = {"low", "high"};
    printf("hsync   goes %s at x = %d and %s at x = %d\n", levels[mode->h.sync_positive],
           at.hsync_start_x, levels[!mode->h.sync_positive], at.hsync_end_x);
    printf("vsync   goes %s at y = %d and %s at y = %d, both at x = %d\n",
           levels[mode->v.sync_positive], at.vsync_start_y, levels[!mode->v.sync_positive],
           at.vsync_end_y, at.vsync_x);
}

void mode_print(const struct vgk_timing_desc *desc) {
    const struct vgk_mode *mode = desc->mode;
    char text[VGK_MODE_TEXT_BYTES];
    vgk_mode_id(mode, text);
    printf("%s%s%s%s%s\n", mode->name, *text ? ", " : "", text,
           mode->reduced_blanking ? ", reduced blanking" : "",
           mode->interlaced ? ", interlaced" : "");
    printf("pixel clock %.10g MHz (%.3f ns), lines at %.3f kHz, %s at %.3f Hz\n",
           (double)mode->pixel_clock_hz / 1e6, 1e9 / (double)mode->pixel_clock_hz,
           1e-3 / line_seconds(mode), mode->interlaced ? "fields" : "frames", refresh_hz(mode));
    if (*vgk_mode_note(mode))
        puts(vgk_mode_note(mode));
    printf("\n%20s %9s %9s %9s %9s  %s\n", "active", "front", "sync", "back", "total", "polarity");
    print_axis(&mode->h, "pixels", "  us", 1e6 / (double)mode->pixel_clock_hz);
    print_axis(&mode->v, "lines", "  ms", 1e3 * line_seconds(mode));
    if (mode->interlaced)
        puts("\nThe active and total lines count a frame, and the others count one field.");
    else
        print_counters(desc);
    vgk_mode_modeline(mode, text);
    printf("\n%s\n", text);
}

void mode_print_list(void) {
    printf("%-16s %-9s %10s %8s  %-11s %s\n", "name", "id", "MHz", "Hz", "total", "syncs");
    for (size_t i = 0; i < vgk_mode_count(); i++) {
        const struct vgk_mode *mode = vgk_mode_at(i);
        char id[VGK_MODE_TEXT_BYTES];
        vgk_mode_id(mode, id);
        printf("%-16s %-9s %10.3f %8.3f  %5dx%-5d %ch %cv%s%s\n", mode->name, *id ? id : "-",
               (double)mode->pixel_clock_hz / 1e6, refresh_hz(mode), mode->h.total, mode->v.total,
               mode->h.sync_positive ? '+' : '-', mode->v.sync_positive ? '+' : '-',
               mode->reduced_blanking ? "  reduced blanking" : "",
               mode->interlaced ? "  interlaced" : "");
    }
}

static json_t *axis_json(const struct vgk_axis *axis) {
    return json_pack("{si si si si si ss}", "active", axis->active, "front", axis->front, "sync",
                     axis->sync, "back", axis->back, "total", axis->total, "polarity",
                     polarity(axis));
}

static json_t *counters_json(const struct vgk_timing_desc *desc) {
    if (desc->mode->interlaced)
        return json_null();
    struct vgk_counters at = vgk_mode_counters(desc->mode, desc->vsync_phase, desc->latency);
    return json_pack("{si si si si si si si si si si}", "latency", desc->latency, "x_bits",
                     at.x_bits, "y_bits", at.y_bits, "active_start_x", at.active_start_x,
                     "active_end_x", at.active_end_x, "hsync_start_x", at.hsync_start_x,
                     "hsync_end_x", at.hsync_end_x, "vsync_start_y", at.vsync_start_y,
                     "vsync_end_y", at.vsync_end_y, "vsync_x", at.vsync_x);
}

static const char *or_null(const char *text) {
    return *text ? text : nullptr;
}

json_t *mode_json(const struct vgk_timing_desc *desc) {
    const struct vgk_mode *mode = desc->mode;
    char id[VGK_MODE_TEXT_BYTES];
    char modeline[VGK_MODE_TEXT_BYTES];
    vgk_mode_id(mode, id);
    vgk_mode_modeline(mode, modeline);
    return json_pack("{ss sI sf sb so so ss ss? sb sf sf so ss ss?}", "name", mode->name,
                     "pixel_clock_hz", (json_int_t)mode->pixel_clock_hz, "refresh_hz",
                     refresh_hz(mode), "interlaced", mode->interlaced, "h", axis_json(&mode->h),
                     "v", axis_json(&mode->v), "source", sources[mode->source], "id", or_null(id),
                     "reduced_blanking", mode->reduced_blanking, "line_us",
                     1e6 * line_seconds(mode), "frame_ms", 1e3 * line_seconds(mode) * mode->v.total,
                     "counters", counters_json(desc), "modeline", modeline, "note",
                     or_null(vgk_mode_note(mode)));
}

json_t *mode_json_list(void) {
    json_t *modes = json_array();
    for (size_t i = 0; i < vgk_mode_count(); i++) {
        const struct vgk_timing_desc desc = {.mode = vgk_mode_at(i)};
        modes = cli_json_append(modes, mode_json(&desc));
    }
    return json_pack("{so}", "modes", modes);
}
