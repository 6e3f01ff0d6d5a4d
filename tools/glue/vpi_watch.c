#include "vpi_watch.h"
#include <math.h>
#include <stdlib.h>

enum {
    BATCH_CHANGES = 2048,
    MAX_PINS = VGK_PART_COUNT * 8,
    CLOCK_EDGES = 1024, /* enough for its mean period; following it longer would slow the run */
};

struct watched {
    struct watch *watch;
    struct vgk_tap tap;
    bool wide; /* of more than 32 bits */
};

struct clock {
    vpiHandle callback;
    uint64_t edges, second_ticks, last_ticks; /* the first edge may be no more than its start */
};

struct watch {
    const struct scope *scope;
    struct verdict *verdict;
    struct vgk_monitor *monitor; /* made at the first flush, when the clock has been measured */
    bool failed;
    struct vgk_error error;
    struct clock clock;
    struct vgk_pin_word word;
    size_t count;
    struct vgk_pins changes[BATCH_CHANGES];
    struct watched signals[MAX_PINS];
};

static uint64_t ticks_of(const s_vpi_time *time) {
    return (uint64_t)time->high << 32 | time->low;
}

static uint64_t now_ticks(void) {
    s_vpi_time time = {.type = vpiSimTime};
    vpi_get_time(nullptr, &time);
    return ticks_of(&time);
}

static bool start_monitor(struct watch *watch) {
    const struct clock *clock = &watch->clock;
    struct vgk_monitor_desc desc = {.source.tick_s = pow(10, vpi_get(vpiTimePrecision, nullptr))};
    if (clock->edges > 2)
        desc.source.clock_ticks[0] =
            (double)(clock->last_ticks - clock->second_ticks) / (double)(clock->edges - 2);
    vgk_pinout_describe(&watch->scope->pinout, &desc.source);
    watch->monitor = verdict_start(watch->verdict, &desc, &watch->error);
    return watch->monitor != nullptr;
}

static void flush(struct watch *watch) {
    watch->failed = watch->failed || !(watch->monitor || start_monitor(watch)) ||
                    !vgk_monitor_feed(watch->monitor, watch->changes, watch->count, &watch->error);
    watch->count = 0;
}

/* Pins that change at one time make one state. */
static void record(struct watch *watch, uint64_t time_ticks) {
    if (watch->count && watch->changes[watch->count - 1].time_ticks == time_ticks) {
        watch->count--;
    } else if (watch->count == BATCH_CHANGES) {
        flush(watch);
        if (watch->failed)
            vpi_control(vpiFinish, 0);
    }
    watch->changes[watch->count++] =
        vgk_pinout_pins(&watch->scope->pinout, watch->word, time_ticks);
}

static void apply(const struct watched *signal, const s_vpi_vecval *vector) {
    uint64_t ones = (uint32_t)vector[0].aval, unknown = (uint32_t)vector[0].bval;
    if (signal->wide) {
        ones |= (uint64_t)(uint32_t)vector[1].aval << 32;
        unknown |= (uint64_t)(uint32_t)vector[1].bval << 32;
    }
    vgk_tap_apply(&signal->tap, ones & ~unknown, unknown, &signal->watch->word);
}

static PLI_INT32 on_change(p_cb_data data) {
    const struct watched *signal = (const void *)data->user_data;
    apply(signal, data->value->value.vector);
    record(signal->watch, ticks_of(data->time));
    return 0;
}

static PLI_INT32 on_clock(p_cb_data data) {
    struct clock *clock = (void *)data->user_data;
    if (data->value->value.scalar != vpi1)
        return 0;
    clock->last_ticks = ticks_of(data->time);
    if (++clock->edges == 2)
        clock->second_ticks = clock->last_ticks;
    if (clock->edges == CLOCK_EDGES)
        vpi_remove_cb(clock->callback);
    return 0;
}

static vpiHandle follow(vpiHandle signal, int format, PLI_INT32 (*call)(p_cb_data), void *user) {
    return vpi_register_cb(&(s_cb_data){.reason = cbValueChange,
                                        .cb_rtn = call,
                                        .obj = signal,
                                        .time = &(s_vpi_time){.type = vpiSimTime},
                                        .value = &(s_vpi_value){.format = format},
                                        .user_data = user});
}

static void follow_pins(struct watch *watch) {
    const struct scope *scope = watch->scope;
    struct watched *signal = watch->signals;
    for (size_t i = 0; i < scope->count && signal < watch->signals + MAX_PINS; i++) {
        vgk_pinout_tap(&scope->pinout, i, &signal->tap);
        if (!signal->tap.all)
            continue;
        signal->watch = watch;
        signal->wide = scope->signals[i].width > 32;
        s_vpi_value value = {.format = vpiVectorVal};
        vpi_get_value(scope->handles[i], &value);
        apply(signal, value.value.vector);
        follow(scope->handles[i], vpiVectorVal, on_change, signal++);
    }
}

struct watch *watch_start(const struct scope *scope, struct verdict *verdict,
                          struct vgk_error *error) {
    struct watch *watch = calloc(1, sizeof *watch);
    if (!watch) {
        vgk_fail_memory(error);
        return nullptr;
    }
    watch->scope = scope;
    watch->verdict = verdict;
    follow_pins(watch);
    record(watch, now_ticks());
    if (scope->clock)
        watch->clock.callback = follow(scope->clock, vpiScalarVal, on_clock, &watch->clock);
    return watch;
}

bool watch_finish(struct watch *watch, struct vgk_error *error) {
    record(watch, now_ticks());
    flush(watch);
    bool fed = !watch->failed;
    *error = watch->error;
    free(watch);
    return fed;
}
