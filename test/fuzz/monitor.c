/* The first byte sets the monitor up. Each six bytes after it are a run of lines: their count,
 * length, sync width, other levels, color and time unit. So a few bytes make whole frames. */
#include "support/fuzz.h"
#include <vgakit/monitor.h>

enum { RUN_BYTES = 6, MOST_RUNS = 40 };

static bool draw(void *image, const struct vgk_monitor *monitor, struct vgk_error *error) {
    struct vgk_monitor_status status = vgk_monitor_status(monitor);
    return status.frames > 2 ||
           vgk_monitor_draw(monitor, status.frames % 2 ? VGK_VIEW_PICTURE : VGK_VIEW_RASTER, image,
                            error);
}

static bool feed_run(struct vgk_monitor *monitor, const uint8_t *run, uint64_t *time,
                     struct vgk_error *error) {
    uint64_t unit = (uint64_t)1 << (run[5] & 63);
    for (int line = 0; line < run[0]; line++) {
        const struct vgk_pins changes[] = {
            {*time, run[5] & 64 ? run[4] : 0, run[3]},
            {*time + run[2] * unit, 0, run[3] ^ VGK_PIN_HSYNC},
            {*time + (run[2] + run[4]) * unit, run[4], run[3] ^ VGK_PIN_HSYNC ^ VGK_PIN_ENABLE},
        };
        *time += (run[1] * 4u + (run[5] >> 7 & line)) * unit;
        if (!vgk_monitor_feed(monitor, changes, VGK_COUNT(changes), error))
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || size > 1 + RUN_BYTES * MOST_RUNS)
        return 0;
    struct vgk_image image = {};
    struct vgk_monitor_desc desc = {
        .source = {.tick_s = data[0] & 1 ? 4e-8 : 0,
                   .clock_ticks = {data[0] >> 1 & 1},
                   .sample_ticks = data[0] >> 2 & 1,
                   .enable = (enum vgk_enable)(data[0] >> 3 & 3)},
        .mode = data[0] & 32 ? vgk_mode_find("vga") : nullptr,
        .clock_hz = data[0] & 64 ? 50000000 : 0,
        .on_frame = draw,
        .user = &image,
    };
    struct vgk_error error;
    static struct vgk_report report;
    struct vgk_monitor *monitor = vgk_monitor_new(&desc, &error);
    uint64_t time = 0;
    bool fed = monitor != nullptr;
    for (size_t at = 1; fed && at + RUN_BYTES <= size; at += RUN_BYTES)
        fed = feed_run(monitor, data + at, &time, &error);
    if (fed)
        vgk_monitor_finish(monitor, &report, &error);
    vgk_monitor_free(monitor);
    vgk_image_free(&image);
    return 0;
}
