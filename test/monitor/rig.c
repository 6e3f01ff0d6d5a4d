#include "monitor/rig.h"
#include "base/array.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/vcd_writer.h>

static struct vgk_error error;

struct vgk_signal_desc rig_signal(const char *mode, int frames) {
    struct vgk_signal_desc signal = vgk_signal_standard(vgk_mode_find(mode));
    signal.frames = (uint64_t)frames;
    return signal;
}

static bool append(void *user, const struct vgk_pins *changes, size_t count,
                   struct vgk_error *failure) {
    struct rig *rig = user;
    if (!VGK_RESERVE(rig->changes, rig->capacity, rig->count + count, failure))
        return false;
    memcpy(rig->changes + rig->count, changes, count * sizeof *changes);
    rig->count += count;
    return true;
}

void rig_record(struct rig *rig, const struct vgk_signal_desc *signal) {
    size_t first = rig->count;
    ck_assert_msg(vgk_signal_generate(signal, append, rig, &error), "%s", error.message);
    for (size_t i = first; first > 0 && i < rig->count; i++)
        rig->changes[i].time_ticks += rig->changes[first - 1].time_ticks;
    rig->signal = *signal;
    rig->monitor.source = vgk_signal_info(signal);
}

void rig_free(struct rig *rig) {
    free(rig->changes);
    vgk_image_free(&rig->picture);
}

uint64_t rig_time(const struct rig *rig, int frame, int row, double column) {
    uint64_t line = (uint64_t)frame * rig->signal.v.total + row, hz = rig->signal.pixel_clock_hz;
    return vgk_vcd_pixel_ps(line * rig->signal.h.total + (uint64_t)column, hz) +
           (uint64_t)(fmod(column, 1) * 1e12 / (double)hz);
}

/* Repeats the state at a time, and returns the index of the copy. */
static size_t split_at(struct rig *rig, uint64_t time) {
    ck_assert(VGK_RESERVE(rig->changes, rig->capacity, rig->count + 1, &error));
    size_t at = 1;
    while (at < rig->count && rig->changes[at].time_ticks <= time)
        at++;
    memmove(rig->changes + at, rig->changes + at - 1, (rig->count - at + 1) * sizeof *rig->changes);
    rig->changes[at].time_ticks = time;
    rig->count++;
    return at;
}

void rig_flip(struct rig *rig, uint64_t from, uint64_t to, uint32_t levels, uint32_t rgb) {
    size_t first = split_at(rig, from), end = split_at(rig, to);
    for (size_t i = first; i < end; i++) {
        rig->changes[i].levels ^= levels;
        rig->changes[i].rgb ^= rgb;
    }
}

void rig_stall(struct rig *rig, uint64_t at, uint64_t ticks) {
    for (size_t i = split_at(rig, at) + 1; i < rig->count; i++)
        rig->changes[i].time_ticks += ticks;
}

void rig_cut(struct rig *rig, uint64_t from, uint64_t to) {
    size_t first = split_at(rig, from);
    rig->count = split_at(rig, to) + 1 - first;
    memmove(rig->changes, rig->changes + first, rig->count * sizeof *rig->changes);
}

const char *rig_judge(struct rig *rig) {
    struct vgk_monitor *monitor = vgk_monitor_new(&rig->monitor, &error);
    ck_assert(vgk_monitor_feed(monitor, rig->changes, rig->count, &error));
    ck_assert(vgk_monitor_finish(monitor, &rig->report, &error));
    ck_assert(vgk_monitor_draw(monitor, VGK_VIEW_PICTURE, &rig->picture, &error) ==
              (rig->report.frames > 0));
    vgk_monitor_free(monitor);

    static char names[VGK_MAX_FINDINGS * 20];
    names[0] = '\0';
    int size = 0;
    for (size_t i = 0; i < rig->report.finding_count; i++)
        size += snprintf(names + size, sizeof names - (size_t)size, "%s%s", i ? " " : "",
                         vgk_finding_name(rig->report.findings[i].id));
    return names;
}

long rig_wrong_pixels(const struct rig *rig) {
    struct vgk_image sent = {};
    ck_assert(vgk_signal_draw(&rig->signal, &sent, &error));
    ck_assert_int_eq(rig->picture.width, sent.width);
    ck_assert_int_eq(rig->picture.height, sent.height);
    long wrong = 0;
    for (long i = 0; i < (long)sent.width * sent.height; i++)
        wrong += sent.pixels[i] != rig->picture.pixels[i];
    vgk_image_free(&sent);
    return wrong;
}
