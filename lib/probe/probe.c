#include "os/background.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/mode_text.h>
#include <vgakit/monitor.h>
#include <vgakit/probe.h>
#include <vgakit/recording.h>

enum {
    BATCH_CLOCKS = 1 << 18, /* enough simulation to hide the cost of waking a thread */
    FEED_CLOCKS = 1 << 10,  /* their changes stay in the first-level cache */
    TOO_WIDE = 1 << 24,
};

struct vgk_probe_run {
    struct vgk_background *background;
    struct vgk_outputs *outputs;
    struct vgk_recording *recording;
    struct vgk_monitor *monitor;
    struct vgk_image image;
    uint32_t always_enabled; /* VGK_PIN_ENABLE or 0 */
    uint32_t rgb_of[3][256]; /* each level's part of 0xRRGGBB, or TOO_WIDE */

    bool failed;
    struct vgk_error error;
    uint64_t clocks;
    struct vgk_probe_sample last;
    const struct vgk_probe_sample *full; /* being judged, while the other batch fills */
    size_t full_count;
    struct vgk_probe_sample batches[2][BATCH_CLOCKS + VGK_PROBE_PREFETCH];
};

static bool save_frame(struct vgk_probe_run *run, struct vgk_error *error) {
    return vgk_monitor_draw(run->monitor, VGK_VIEW_PICTURE, &run->image, error) &&
           vgk_recording_add_frame(run->recording, &run->image,
                                   vgk_monitor_status(run->monitor).frame_s, error);
}

static bool on_frame(void *user, const struct vgk_monitor *monitor, struct vgk_error *error) {
    struct vgk_probe_run *run = user;
    (void)monitor;
    return !vgk_recording_wants_every_frame(run->recording) || save_frame(run, error);
}

static inline struct vgk_pins pins_of(const struct vgk_probe_run *run,
                                      const struct vgk_probe_sample *sample, uint64_t clock) {
    return (struct vgk_pins){
        .time_ticks = clock,
        .rgb = run->rgb_of[0][sample->red] | run->rgb_of[1][sample->green] |
               run->rgb_of[2][sample->blue],
        .levels = (sample->hsync != 0) * VGK_PIN_HSYNC | (sample->vsync != 0) * VGK_PIN_VSYNC |
                  (sample->enable != 0) * VGK_PIN_ENABLE | run->always_enabled,
    };
}

/* The first sample counts as a change. No branch depends on the picture, which is unpredictable. */
static size_t find_changes(const struct vgk_probe_sample *samples, size_t count, uint16_t *places) {
    size_t found = 1;
    places[0] = 0;
    for (size_t i = 1; i < count; i++) {
        places[found] = (uint16_t)i;
        found += memcmp(&samples[i], &samples[i - 1], sizeof *samples) != 0;
    }
    return found;
}

static bool feed(struct vgk_probe_run *run, const struct vgk_probe_sample *samples, size_t count) {
    uint16_t places[FEED_CLOCKS];
    struct vgk_pins changes[FEED_CLOCKS];
    size_t change_count = find_changes(samples, count, places);
    uint32_t seen = 0;
    for (size_t i = 0; i < change_count; i++) {
        changes[i] = pins_of(run, &samples[places[i]], run->clocks + places[i]);
        seen |= changes[i].rgb;
    }
    if (seen & TOO_WIDE) {
        vgk_fail(&run->error, "a color level has more bits than color_bits says");
        return vgk_hint(&run->error, "give the widths of the design's red, green and blue there");
    }
    run->last = samples[count - 1];
    run->clocks += count;
    return vgk_monitor_feed(run->monitor, changes, change_count, &run->error);
}

static void judge_batch(void *user) {
    struct vgk_probe_run *run = user;
    for (size_t done = 0; done < run->full_count && !run->failed; done += FEED_CLOCKS) {
        size_t left = run->full_count - done;
        run->failed = !feed(run, run->full + done, left < FEED_CLOCKS ? left : FEED_CLOCKS);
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
        for (unsigned level = 1; level < 256; level++)
            run->rgb_of[channel][level] =
                (level >> bits) ? TOO_WIDE : vgk_level_widen(level, bits) << (16 - 8 * channel);
    }
    return true;
}

static bool prepare_output(struct vgk_probe_run *run, const char *path, struct vgk_error *error) {
    if (!path)
        return true;
    run->outputs = vgk_outputs_new(error);
    run->recording = run->outputs ? vgk_recording_new(run->outputs, error) : NULL;
    return run->recording && vgk_recording_add_path(run->recording, path, NULL, error);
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
        .mode = desc->mode ? &mode : NULL,
        .assume_mode_clock = !desc->clock_hz,
        .on_frame = run->recording ? on_frame : NULL,
        .user = run,
    };
    run->monitor = vgk_monitor_new(&monitor, error);
    return run->monitor != NULL;
}

struct vgk_probe vgk_probe_open(const struct vgk_probe_desc *desc) {
    struct vgk_probe_run *run = calloc(1, sizeof *run);
    if (!run)
        return (struct vgk_probe){0};
    run->always_enabled = desc->enable == VGK_ENABLE_NONE ? VGK_PIN_ENABLE : 0;
    if (prepare_color(run, desc->color_bits, &run->error) &&
        prepare_output(run, desc->output, &run->error) && prepare_monitor(run, desc, &run->error))
        run->background = vgk_background_new(judge_batch, run, &run->error);
    run->failed = !run->background;
    if (run->failed)
        return (struct vgk_probe){.run = run};
    return (struct vgk_probe){run->batches[0], run->batches[0] + BATCH_CLOCKS, run};
}

bool vgk_probe_flush(struct vgk_probe *probe) {
    struct vgk_probe_run *run = probe->run;
    if (!probe->next)
        return false;
    vgk_background_wait(run->background);
    if (run->failed) {
        probe->next = probe->end = NULL;
        return false;
    }
    run->full = probe->end - BATCH_CLOCKS;
    run->full_count = (size_t)(probe->next - run->full);
    probe->next = run->batches[run->full == run->batches[0]];
    probe->end = probe->next + BATCH_CLOCKS;
    vgk_background_start(run->background);
    return true;
}

static bool conclude(struct vgk_probe_run *run, struct vgk_report *report,
                     struct vgk_error *error) {
    struct vgk_pins end = pins_of(run, &run->last, run->clocks);
    if ((run->clocks && !vgk_monitor_feed(run->monitor, &end, 1, error)) ||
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
    *probe = (struct vgk_probe){0};
    return done;
}

int vgk_probe_close(struct vgk_probe *probe, FILE *file) {
    struct vgk_report report = {0};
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
