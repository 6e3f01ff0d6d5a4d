/* The run itself: feeds the monitor, and decides when there has been enough. */
#include "sim/state.h"
#include <math.h>
#include <string.h>

enum { DEFAULT_FRAMES = 2, SKIPPED_EDGES = 160, BATCHES_A_STEP = 64 };

void vgk_sim_announce_build(struct vgk_sim *sim, const char *program) {
    sim->facts.cached = false;
    if (sim->design.desc.on_build)
        sim->design.desc.on_build(sim->design.desc.user, program);
}

static bool is_assumed(const struct vgk_sim *sim) {
    return strcmp(sim->facts.clock_source, "mode") == 0;
}

/* A wizard's clock has a real frequency even where the input's is a guess. */
void vgk_sim_describe(const struct vgk_sim *sim, struct vgk_monitor_desc *monitor) {
    monitor->source = sim->source;
    monitor->source.tick_s = 1 / (sim->input_hz * TICKS_PER_CLOCK);
    monitor->mode = sim->design.desc.mode;
    monitor->assume_mode_clock = is_assumed(sim);
}

double vgk_sim_hz_for_mode(const struct vgk_monitor_status *status) {
    return round((double)status->mode->pixel_clock_hz * status->pixel_ticks / TICKS_PER_CLOCK);
}

bool vgk_sim_any_lit(const struct vgk_sim *sim, size_t count) {
    const struct vgk_pins *batch = sim->model.batch;
    for (size_t i = 0; i < count; i++) {
        if (batch[i].rgb && batch[i].levels & VGK_PIN_ENABLE)
            return true;
    }
    return false;
}

struct call {
    struct vgk_sim *sim;
    struct vgk_monitor_desc *desc;
    struct vgk_monitor *monitor;
    struct change change;
};

static void start(void *argument) {
    struct call *call = argument;
    struct vgk_sim *sim = call->sim;
    vgk_workspace_open(sim);
    vgk_build_model(sim);
    vgk_trials_run(sim);
    vgk_inputs_name_reset(sim);
    vgk_sim_describe(sim, call->desc);
    vgk_model_start(sim, true);
    /* The monitor holds a run's first picture back until the second, so a single frame is the
     * second, and the first is spoiled. */
    sim->edges_to_skip = sim->design.desc.frames == 1 ? SKIPPED_EDGES : 0;
    sim->facts.running = true;
}

bool vgk_sim_start(struct vgk_sim *sim, struct vgk_monitor_desc *monitor, struct vgk_error *error) {
    return vgk_arena_guard(&sim->design.arena, start, &(struct call){.sim = sim, .desc = monitor},
                           error);
}

static uint64_t script_end_ticks(const struct vgk_sim *sim) {
    const struct vgk_script *script = &sim->script;
    return script->count ? vgk_sim_ticks(sim, script->events[script->count - 1].time_ps) : 0;
}

/* Call it at a frame's end. The design gets a frame to notice the script's last change. */
static bool has_enough_frames(struct vgk_sim *sim, uint64_t frames) {
    const struct vgk_sim_desc *desc = &sim->design.desc;
    sim->frames_after_script += sim->model.now_ticks > script_end_ticks(sim);
    if (desc->frames || desc->live || desc->until_ps)
        return desc->frames && frames >= desc->frames;
    return frames >= DEFAULT_FRAMES && (!script_end_ticks(sim) || sim->frames_after_script > 1);
}

static void finish(struct vgk_sim *sim) {
    sim->facts.running = false;
    vgk_model_stop(sim);
    vgk_log_check(sim);
    vgk_log_note_prints(sim);
    if (sim->model.now_ticks < script_end_ticks(sim))
        vgk_design_note(&sim->design, "the run ends before the script does");
    if (sim->frames && !sim->lit && !sim->design.desc.live)
        vgk_trials_explain_black(sim);
}

static void note_progress(struct vgk_sim *sim) {
    const struct vgk_sim_desc *desc = &sim->design.desc;
    double now = (double)sim->model.now_ticks;
    double end =
        (double)(desc->until_ps ? vgk_sim_ticks(sim, desc->until_ps) : script_end_ticks(sim));
    sim->facts.time_s = now / TICKS_PER_CLOCK / sim->input_hz;
    sim->facts.progress = desc->frames ? (double)sim->frames / (double)desc->frames
                          : end > 0    ? fmin(now / end, 1)
                                       : -1;
}

/* Returns whether the run is over. */
static bool end_frame(struct vgk_sim *sim, const struct vgk_monitor_status *status) {
    if (is_assumed(sim) && status->mode && !sim->design.has_wizard)
        sim->input_hz = sim->facts.clock_hz = vgk_sim_hz_for_mode(status);
    sim->frames = status->frames;
    sim->last_frame_ticks = sim->model.now_ticks;
    return has_enough_frames(sim, status->frames);
}

/* A script may hold the design in reset for as long as it likes. */
static bool is_out_of_time(struct vgk_sim *sim) {
    uint64_t now = sim->model.now_ticks, until_ps = sim->design.desc.until_ps;
    uint64_t since = script_end_ticks(sim), limit_ticks = vgk_sim_ticks(sim, vgk_sim_limit_ps(sim));
    since = since > sim->last_frame_ticks ? since : sim->last_frame_ticks;
    if (until_ps && now >= vgk_sim_ticks(sim, until_ps))
        return true;
    if (now < since + limit_ticks || (until_ps && !sim->design.desc.limit_ps) ||
        (sim->design.desc.live && sim->frames))
        return false;
    vgk_design_note(&sim->design,
                    "stopped at the limit of %.6g ms (%.0f clocks) with no frame; --limit sets it",
                    (double)vgk_sim_limit_ps(sim) * 1e-9, (double)limit_ticks / TICKS_PER_CLOCK);
    return true;
}

static void step(void *argument) {
    struct call *call = argument;
    struct vgk_sim *sim = call->sim;
    struct arena *arena = &sim->design.arena;
    bool over = false, new_frame = false, at_edge;
    for (int i = 0; i < BATCHES_A_STEP && !over && !new_frame; i++) {
        size_t count = vgk_model_read(sim, &at_edge);
        sim->lit = sim->lit || vgk_sim_any_lit(sim, count);
        if (sim->edges_to_skip)
            sim->edges_to_skip -= at_edge;
        else
            vgk_require(arena,
                        vgk_monitor_feed(call->monitor, sim->model.batch, count, arena->error));
        struct vgk_monitor_status status = vgk_monitor_status(call->monitor);
        new_frame = status.frames > sim->frames;
        if (!count)
            vgk_design_note(&sim->design, "the design ended the simulation itself");
        over = !count || (new_frame && end_frame(sim, &status)) || is_out_of_time(sim);
    }
    note_progress(sim);
    if (over)
        finish(sim);
}

bool vgk_sim_step(struct vgk_sim *sim, struct vgk_monitor *monitor, struct vgk_error *error) {
    return !sim->facts.running ||
           vgk_arena_guard(&sim->design.arena, step, &(struct call){.sim = sim, .monitor = monitor},
                           error);
}

static void set(void *argument) {
    struct call *call = argument;
    vgk_model_set(call->sim, call->change.input, call->change.mask, call->change.value);
}

bool vgk_sim_set(struct vgk_sim *sim, size_t input, uint64_t mask, uint64_t value,
                 struct vgk_error *error) {
    if (input >= sim->facts.input_count)
        return vgk_fail(error, "%s has no input number %zu", sim->facts.top, input);
    return !sim->facts.running ||
           vgk_arena_guard(&sim->design.arena, set,
                           &(struct call){.sim = sim, .change = {0, input, mask, value}}, error);
}
