#include "monitor/ticks.h"
#include "os/background.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/mode_text.h>
#include <vgakit/probe.h>
#include <vgakit/recording.h>

struct vgk_probe_run {
    struct vgk_background *background;
    struct vgk_outputs *outputs;
    struct vgk_recording *recording;
    struct vgk_monitor *monitor;
    struct vgk_image image;
    uint32_t always_enabled; /* VGK_PIN_ENABLE or 0 */
    uint32_t stray_bits;     /* of a color, above its channels' widths */
    uint8_t widened[3][256];

    bool failed;
    struct vgk_error error;
    struct vgk_pins end;                /* the latest state, at the time of the next clock */
    const struct vgk_probe_batch *full; /* being judged, while the other batch fills */
    size_t full_count;
    struct vgk_probe_batch batches[2];
};

/* The monitor only tells colors apart, so just those that are saved need their 8 bits. */
static void widen_image(struct vgk_probe_run *run) {
    vgk_argb *pixel = run->image.pixels;
    for (size_t left = (size_t)run->image.width * run->image.height; left; left--, pixel++)
        *pixel = VGK_OPAQUE | (vgk_argb)run->widened[0][*pixel >> 16 & 0xFF] << 16 |
                 (vgk_argb)run->widened[1][*pixel >> 8 & 0xFF] << 8 |
                 run->widened[2][*pixel & 0xFF];
}

static bool save_frame(struct vgk_probe_run *run, struct vgk_error *error) {
    if (!vgk_monitor_draw(run->monitor, VGK_VIEW_PICTURE, &run->image, error))
        return false;
    widen_image(run);
    return vgk_recording_add_frame(run->recording, &run->image,
                                   vgk_monitor_status(run->monitor).frame_s, error);
}

static bool on_frame(void *user, const struct vgk_monitor *, struct vgk_error *error) {
    struct vgk_probe_run *run = user;
    return !vgk_recording_wants_every_frame(run->recording) || save_frame(run, error);
}

/* How many of the clocks, from the first on, have the same controls. */
static size_t count_steady(const struct vgk_probe_controls *controls, size_t count) {
    size_t steady = 1;
    for (size_t stride = 64; stride; stride /= 8)
        while (steady + stride <= count &&
               memcmp(controls + steady - 1, controls + steady, stride * sizeof *controls) == 0)
            steady += stride;
    return steady;
}

static bool check_widths(struct vgk_probe_run *run, const uint32_t *colors, size_t count) {
    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++)
        seen |= colors[i];
    if (!(seen & run->stray_bits))
        return true;
    vgk_fail(&run->error, "a color level has more bits than color_bits says");
    return vgk_hint(&run->error, "give the widths of the design's red, green and blue there");
}

static bool feed(struct vgk_probe_run *run, struct vgk_probe_controls controls,
                 const uint32_t *colors, size_t count) {
    uint32_t levels = (controls.hsync ? VGK_PIN_HSYNC : 0) | (controls.vsync ? VGK_PIN_VSYNC : 0) |
                      (controls.enable ? VGK_PIN_ENABLE : run->always_enabled);
    struct vgk_ticks ticks = {run->end.time_ticks, levels, colors, count};
    run->end = (struct vgk_pins){ticks.first + count, colors[count - 1], levels};
    return check_widths(run, colors, count) &&
           vgk_monitor_feed_ticks(run->monitor, &ticks, &run->error);
}

static void judge_batch(void *user) {
    struct vgk_probe_run *run = user;
    const struct vgk_probe_batch *batch = run->full;
    for (size_t done = 0, count; done < run->full_count && !run->failed; done += count) {
        count = count_steady(batch->controls + done, run->full_count - done);
        run->failed = !feed(run, batch->controls[done], batch->colors + done, count);
    }
}

static bool prepare_color(struct vgk_probe_run *run, const uint8_t *color_bits,
                          struct vgk_error *error) {
    for (int channel = 0; channel < 3; channel++) {
        unsigned bits = color_bits[channel];
        if (bits > 8) {
            vgk_fail(error, "a color channel cannot have %u bits", bits);
            return vgk_hint(error, "pass its top 8 bits");
        }
        run->stray_bits |= (0xFFu << bits & 0xFF) << (16 - 8 * channel);
        for (unsigned level = 1; level < 1u << bits; level++)
            run->widened[channel][level] = vgk_level_widen(level, bits);
    }
    return true;
}

static bool prepare_output(struct vgk_probe_run *run, const char *path, struct vgk_error *error) {
    if (!path)
        return true;
    run->outputs = vgk_outputs_new(error);
    run->recording = run->outputs ? vgk_recording_new(run->outputs, error) : nullptr;
    return run->recording && vgk_recording_add_path(run->recording, path, nullptr, error);
}

static bool prepare_monitor(struct vgk_probe_run *run, const struct vgk_probe_desc *desc,
                            struct vgk_error *error) {
    struct vgk_mode mode;
    if (desc->mode && !vgk_mode_parse(desc->mode, &mode, error))
        return false;
    const uint8_t *bits = desc->color_bits;
    struct vgk_monitor_desc monitor = {
        .source = {.tick_s = desc->clock_hz ? 1 / (double)desc->clock_hz : 0,
                   .clock_ticks = {1},
                   .enable = desc->enable,
                   .color_bits = {bits[0], bits[1], bits[2]}},
        .mode = desc->mode ? &mode : nullptr,
        .assume_mode_clock = !desc->clock_hz,
        .on_frame = run->recording ? on_frame : nullptr,
        .user = run,
    };
    run->monitor = vgk_monitor_new(&monitor, error);
    return run->monitor != nullptr;
}

struct vgk_probe vgk_probe_open(const struct vgk_probe_desc *desc) {
    struct vgk_probe_run *run = calloc(1, sizeof *run);
    if (!run)
        return (struct vgk_probe){};
    run->always_enabled = desc->enable == VGK_ENABLE_NONE ? VGK_PIN_ENABLE : 0;
    if (prepare_color(run, desc->color_bits, &run->error) &&
        prepare_output(run, desc->output, &run->error) && prepare_monitor(run, desc, &run->error))
        run->background = vgk_background_new(judge_batch, run, &run->error);
    run->failed = !run->background;
    return (struct vgk_probe){.batch = run->failed ? nullptr : run->batches, .run = run};
}

bool vgk_probe_flush(struct vgk_probe *probe) {
    struct vgk_probe_run *run = probe->run;
    if (!probe->batch)
        return false;
    vgk_background_wait(run->background);
    if (run->failed) {
        probe->batch = nullptr;
        return false;
    }
    run->full = probe->batch;
    run->full_count = probe->count;
    probe->batch = &run->batches[run->full == run->batches];
    probe->count = 0;
    vgk_background_start(run->background);
    return true;
}

static bool conclude(struct vgk_probe_run *run, struct vgk_report *report,
                     struct vgk_error *error) {
    if ((run->end.time_ticks && !vgk_monitor_feed(run->monitor, &run->end, 1, error)) ||
        !vgk_monitor_finish(run->monitor, report, error))
        return false;
    if (!run->recording)
        return true;
    bool last_is_unsaved = report->frames && !vgk_recording_wants_every_frame(run->recording);
    return (!last_is_unsaved || save_frame(run, error)) &&
           vgk_recording_finish(run->recording, error) && vgk_outputs_commit(run->outputs, error);
}

bool vgk_probe_finish(struct vgk_probe *probe, struct vgk_report *report, struct vgk_error *error) {
    struct vgk_probe_run *run = probe->run;
    if (!run)
        return vgk_fail_memory(error);
    vgk_probe_flush(probe);
    vgk_background_free(run->background);
    *error = run->error;
    bool done = !run->failed && conclude(run, report, error);
    vgk_monitor_free(run->monitor);
    vgk_recording_free(run->recording);
    vgk_outputs_free(run->outputs);
    vgk_image_free(&run->image);
    free(run);
    *probe = (struct vgk_probe){};
    return done;
}

int vgk_probe_close(struct vgk_probe *probe, FILE *file) {
    struct vgk_report report = {};
    struct vgk_error error;
    if (!vgk_probe_finish(probe, &report, &error)) {
        fprintf(file, "%s\n", error.message);
        if (error.hint[0])
            fprintf(file, "  hint: %s\n", error.hint);
        return 2;
    }
    vgk_report_write(file, &report, false);
    return vgk_report_verdict(&report) == VGK_FAIL;
}
