#include "wave/conduct.h"

#include "base/minmax.h"

#include <stdlib.h>

struct observer {
    struct vgk_conduct conduct;
    struct vgk_pins last;
    uint64_t end_time;
    uint32_t pulse_level;
    bool running, line_is_lit;
    uint64_t hsync_rise_time, vsync_rise_time; /* the latter is 0 once light has followed it */
    uint64_t sync_ticks, lit_sync_ticks, enabled_sync_ticks;
};

static void weigh_last(struct observer *observer, uint64_t ticks) {
    bool lit = observer->last.rgb != 0, enabled = observer->last.levels & VGK_PIN_ENABLE;
    observer->conduct.lit_lines += lit && !observer->line_is_lit;
    observer->conduct.lit_outside += lit && !enabled;
    observer->line_is_lit |= lit;
    if ((observer->last.levels & VGK_PIN_HSYNC) != observer->pulse_level)
        return;
    observer->line_is_lit = false;
    observer->sync_ticks += ticks;
    observer->lit_sync_ticks += lit ? ticks : 0;
    observer->enabled_sync_ticks += enabled ? ticks : 0;
}

static void trace_outline(struct observer *observer, struct vgk_pins pins) {
    struct vgk_outline *outline = &observer->conduct.outline;
    uint32_t risen = pins.levels & ~observer->last.levels;
    if (risen & VGK_PIN_HSYNC)
        observer->hsync_rise_time = pins.time_ticks;
    if (risen & VGK_PIN_VSYNC)
        observer->vsync_rise_time = pins.time_ticks;
    if (!observer->running || !pins.rgb == !observer->last.rgb)
        return;
    uint64_t ticks = pins.time_ticks - observer->hsync_rise_time;
    outline->left = outline->left ? VGK_MIN(outline->left, ticks) : ticks;
    outline->right = VGK_MAX(outline->right, ticks);
    if (observer->vsync_rise_time)
        outline->top = pins.time_ticks - observer->vsync_rise_time;
    observer->vsync_rise_time = 0;
}

static void observe(struct observer *observer, struct vgk_pins pins) {
    struct vgk_conduct *conduct = &observer->conduct;
    uint32_t moved = pins.levels ^ observer->last.levels;
    /* The survey may have stopped within its last time step. */
    if (pins.time_ticks == observer->end_time)
        return;
    trace_outline(observer, pins);
    if (observer->running) {
        weigh_last(observer, pins.time_ticks - observer->last.time_ticks);
        conduct->enable_edges += (moved & VGK_PIN_ENABLE) != 0;
        conduct->shared_edges += (moved & VGK_PIN_ENABLE) && !pins.rgb != !observer->last.rgb &&
                                 !pins.rgb == !(pins.levels & VGK_PIN_ENABLE);
        uint64_t state = (uint64_t)pins.rgb << 32 | pins.levels;
        if (moved || pins.rgb != observer->last.rgb)
            conduct->fingerprint = (conduct->fingerprint + pins.time_ticks) * 1000003 + state;
    }
    observer->running |= (moved & (VGK_PIN_HSYNC | VGK_PIN_HSYNC_UNKNOWN)) == VGK_PIN_HSYNC;
    observer->last = pins;
}

static bool observe_all(void *observer, const struct vgk_pins *changes, size_t count,
                        struct vgk_error *) {
    for (size_t i = 0; i < count; i++)
        observe(observer, changes[i]);
    return true;
}

bool vgk_conduct_of(const struct vgk_survey *survey, const struct vgk_pinout *pinout,
                    struct vgk_conduct *conduct, struct vgk_error *error) {
    struct vgk_rhythm hsync = vgk_survey_rhythm(survey, pinout->parts[VGK_PART_HSYNC].bits[0]);
    struct observer observer = {.last.levels = VGK_PIN_HSYNC_UNKNOWN,
                                .end_time = survey->time,
                                .pulse_level = vgk_rhythm_pulses_high(&hsync) ? VGK_PIN_HSYNC : 0};
    struct vgk_wiring *wiring =
        vgk_wiring_new(survey->source, &survey->watch, pinout, observe_all, &observer, error);
    bool played = wiring && vgk_tape_play(&survey->tape, wiring, error) &&
                  vgk_wiring_finish(wiring, survey->time, error);
    free(wiring);
    *conduct = observer.conduct;
    conduct->lit_in_sync = observer.lit_sync_ticks > observer.sync_ticks / 8;
    conduct->enabled_in_sync = observer.enabled_sync_ticks > observer.sync_ticks / 2;
    return played;
}
