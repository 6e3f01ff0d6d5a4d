/* The running model: commands go down one pipe, and changes of the pins come up another. It works
 * ahead of the monitor by a bounded number of commands. */
#include "os/pipe.h"
#include "sim/state.h"
#include <string.h>

enum { RESET_CLOCKS = 128, BATCH_CHANGES = 4096, MOST_UNANSWERED = 32, LIVE_UNANSWERED = 4 };

static bool is_icarus(const struct vgk_sim *sim) {
    return sim->design.simulator == VGK_SIMULATOR_ICARUS;
}

/* The bench's word becomes the one signal of a pinout, which then gives each byte's meaning. */
static void prepare_decoding(struct vgk_sim *sim) {
    struct model *model = &sim->model;
    struct vgk_pinout packed = sim->wiring.pinout;
    int position = 0;
    for (int part = 0; part < VGK_PART_COUNT; part++) {
        for (int i = packed.parts[part].count; i-- > 0;)
            packed.parts[part].bits[i] = (struct vgk_bit){0, position++};
    }
    struct vgk_tap tap;
    vgk_pinout_tap(&packed, 0, &tap);
    for (int byte = 0; byte < 4; byte++) {
        for (uint64_t value = 0; value < 256; value++) {
            struct vgk_pin_word word = {};
            vgk_tap_apply(&tap, value << 8 * byte, 0, &word);
            model->spread[byte][value] = word.ones;
        }
    }
    model->buffer = vgk_arena_new(&sim->design.arena, RECORD_BUFFER_BYTES);
    model->batch = vgk_arena_new(&sim->design.arena, BATCH_CHANGES * sizeof *model->batch);
    model->values = vgk_arena_new(&sim->design.arena, sim->wiring.inputs.count * sizeof(uint64_t));
}

static void plan_resets(struct vgk_sim *sim, uint64_t time_ticks, bool active) {
    for (size_t i = 0; i < sim->wiring.inputs.count; i++) {
        const struct vgk_sim_input *input = &sim->wiring.inputs.items[i];
        if (input->reset_bits)
            PUSH(&sim->design.arena, sim->model.plan,
                 (struct change){time_ticks, i, input->reset_bits,
                                 active ? ~input->rest : input->rest});
    }
}

/* Reset comes as an edge, since an asynchronous one may stop the clock that would show its level.
 * What a script does to the reset itself before the pulse ends takes effect after it. */
static void plan(struct vgk_sim *sim, bool with_script) {
    struct model *model = &sim->model;
    const uint64_t release_ticks = (uint64_t)RESET_CLOCKS * TICKS_PER_CLOCK + TICKS_PER_CLOCK / 4;
    model->plan.count = 0;
    for (size_t i = 0; i < sim->wiring.inputs.count; i++)
        PUSH(&sim->design.arena, model->plan,
             (struct change){0, i, UINT64_MAX, sim->wiring.inputs.items[i].rest});
    plan_resets(sim, 1, true);
    plan_resets(sim, release_ticks, false);
    for (size_t i = 0; with_script && i < sim->script.count; i++) {
        const struct vgk_script_event *event = &sim->script.events[i];
        struct control control = sim->controls.items[event->input];
        uint64_t ticks = vgk_sim_ticks(sim, event->time_ps);
        PUSH(&sim->design.arena, model->plan,
             (struct change){ticks, control.input, control.mask << control.shift,
                             event->value << control.shift});
        struct change *added = &model->plan.items[model->plan.count - 1];
        if (added->mask & sim->wiring.inputs.items[control.input].reset_bits)
            added->time_ticks = ticks > release_ticks ? ticks : release_ticks;
        for (; added > model->plan.items && added[-1].time_ticks > added->time_ticks; added--) {
            struct change later = added[-1];
            added[-1] = *added;
            *added = later;
        }
    }
}

static void send(struct vgk_sim *sim, struct change change) {
    struct model *model = &sim->model;
    struct command command = {change.time_ticks, 0, change.input};
    if (change.input != NO_INPUT) {
        uint64_t *value = &model->values[change.input];
        command.value = *value = (*value & ~change.mask) | (change.value & change.mask);
    }
    if (!vgk_os_send(model->commands[1], &command, sizeof command))
        vgk_require(&sim->design.arena,
                    vgk_fail_errno(sim->design.arena.error, "the model", "reach"));
    model->sent_ticks = change.time_ticks;
    model->unanswered++;
}

static void keep_ahead(struct vgk_sim *sim) {
    struct model *model = &sim->model;
    uint64_t stride_ticks = (uint64_t)(is_icarus(sim) ? 1 << 10 : 1 << 14) * TICKS_PER_CLOCK;
    while (model->unanswered < (sim->design.desc.live ? LIVE_UNANSWERED : MOST_UNANSWERED)) {
        struct change next = {model->sent_ticks + stride_ticks, NO_INPUT, 0, 0};
        if (model->next_change < model->plan.count &&
            model->plan.items[model->next_change].time_ticks <= next.time_ticks)
            next = model->plan.items[model->next_change++];
        send(sim, next);
    }
}

void vgk_model_set(struct vgk_sim *sim, size_t input, uint64_t mask, uint64_t value) {
    send(sim, (struct change){sim->model.sent_ticks, input, mask, value});
}

/* The reading end of the commands stays open here, so that sending never raises SIGPIPE. */
static void spawn(struct vgk_sim *sim) {
    struct arena *arena = &sim->design.arena;
    struct model *model = &sim->model;
    const char *log_path = vgk_workspace_path(sim, "model.log");
    if (!vgk_os_make_pipe(model->commands, 0) || !vgk_os_make_pipe(model->records, 1))
        vgk_require(arena, vgk_fail_errno(arena->error, "the model", "make a pipe for"));
    const char *const argv[] = {"vvp",
                                "-n",
                                vgk_workspace_path(sim, "model"),
                                vgk_arena_format(arena, "+commands=/dev/fd/%d", model->commands[0]),
                                vgk_arena_format(arena, "+records=/dev/fd/%d", model->records[1]),
                                vgk_arena_format(arena, "+input_hz=%.0f", sim->input_hz),
                                vgk_arena_format(arena, "+wizard_hz=%.0f", sim->wizard_hz),
                                nullptr};
    const struct vgk_process_desc desc = {.argv = argv + (is_icarus(sim) ? 0 : 2),
                                          .package = is_icarus(sim) ? "iverilog" : nullptr,
                                          .folder = sim->workspace.folder,
                                          .log_path = log_path};
    vgk_require(arena, vgk_process_start(&model->process, &desc, arena->error));
    vgk_os_close(&model->records[1]);
}

void vgk_model_start(struct vgk_sim *sim, bool with_script) {
    struct model *model = &sim->model;
    vgk_model_stop(sim);
    if (!model->buffer)
        prepare_decoding(sim);
    model->next_change = model->taken_bytes = model->held_bytes = 0;
    model->sent_ticks = model->now_ticks = 0;
    model->unanswered = 0;
    model->ended = false;
    plan(sim, with_script);
    spawn(sim);
}

void vgk_model_stop(struct vgk_sim *sim) {
    struct model *model = &sim->model;
    vgk_process_stop(&model->process);
    for (int end = 0; end < 2; end++) {
        vgk_os_close(&model->commands[end]);
        vgk_os_close(&model->records[end]);
    }
}

/* False once the model has ended. */
static bool fill_buffer(struct vgk_sim *sim, size_t record_bytes) {
    struct model *model = &sim->model;
    char *bytes = (char *)model->buffer;
    while (!model->ended && model->held_bytes - model->taken_bytes < record_bytes) {
        model->held_bytes -= model->taken_bytes;
        memmove(bytes, bytes + model->taken_bytes, model->held_bytes);
        model->taken_bytes = 0;
        keep_ahead(sim);
        size_t got = vgk_os_receive(model->records[0], bytes + model->held_bytes,
                                    RECORD_BUFFER_BYTES - model->held_bytes);
        model->held_bytes += got;
        model->ended = got == 0;
        if (model->ended && vgk_process_wait(&model->process) != 0) {
            vgk_log_check(sim);
            vgk_log_give_up(sim, "the simulation failed", "model.log",
                            "the simulator's message names the cause");
        }
    }
    return !model->ended;
}

static inline uint32_t pin_word(const struct model *model, uint32_t bits) {
    return model->spread[0][bits & 255] | model->spread[1][bits >> 8 & 255] |
           model->spread[2][bits >> 16 & 255] | model->spread[3][bits >> 24];
}

/* A record is the pins, from Icarus their unknown bits, and the low half of the time. A batch never
 * ends where a read happened to, so the monitor sees the same on every run. */
size_t vgk_model_read(struct vgk_sim *sim, bool *at_edge) {
    struct model *model = &sim->model;
    const struct vgk_pinout pinout = sim->wiring.pinout;
    const size_t words = is_icarus(sim) ? 3 : 2, record_bytes = words * sizeof(uint32_t);
    struct vgk_pins *next = model->batch, *const full = next + BATCH_CHANGES;
    uint64_t now = model->now_ticks;
    uint32_t last = model->last_pins, stop = 0;
    while (!stop && next < full && fill_buffer(sim, record_bytes)) {
        size_t taken_words = model->taken_bytes / sizeof(uint32_t);
        const uint32_t *record = model->buffer + taken_words;
        size_t left = (model->held_bytes - model->taken_bytes) / record_bytes;
        for (; left && !stop && next < full; left--, record += words) {
            struct vgk_pin_word word = {pin_word(model, record[0]),
                                        words == 3 ? pin_word(model, record[1]) : 0};
            now += (uint32_t)(record[words - 1] - (uint32_t)now);
            *next++ = vgk_pinout_pins(&pinout, word, now);
            stop = ((record[0] ^ last) & 1) | (record[0] & RECORD_ANSWER);
            last = record[0];
        }
        model->taken_bytes = (size_t)(record - model->buffer) * sizeof *record;
    }
    model->unanswered -= (stop & RECORD_ANSWER) != 0;
    model->now_ticks = now;
    model->last_pins = last;
    *at_edge = stop & 1;
    return (size_t)(next - model->batch);
}
