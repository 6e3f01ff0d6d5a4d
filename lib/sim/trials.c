/* Short runs that settle what the design's text leaves open: the level that releases its reset,
 * the sense of its blanking pin, the frequency that its mode calls for, and why its picture is
 * black. */
#include "sim/state.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Both edges of a few lines, well clear of those that a reset makes. */
enum { PROVING_EDGES = 8, QUICK_LINES = 12 };

uint64_t vgk_sim_limit_ps(const struct vgk_sim *sim) {
    const uint64_t ms = 1000000000;
    if (sim->design.desc.limit_ps)
        return sim->design.desc.limit_ps;
    return sim->design.simulator == VGK_SIMULATOR_ICARUS ? 100 * ms : 250 * ms;
}

static bool makes_lines(struct vgk_sim *sim, uint64_t within_ticks) {
    vgk_model_start(sim, false);
    int edges = 0;
    for (bool at_edge; edges < PROVING_EDGES && sim->model.now_ticks < within_ticks &&
                       vgk_model_read(sim, &at_edge);)
        edges += at_edge;
    return edges == PROVING_EDGES;
}

/* The bits that a trial flips. */
typedef uint64_t flip(const struct vgk_sim_input *input);

static uint64_t resets(const struct vgk_sim_input *input) {
    return input->reset_bits;
}

static uint64_t others(const struct vgk_sim_input *input) {
    return vgk_sim_mask(input->width) & ~input->reset_bits;
}

static bool toggle(struct vgk_sim *sim, flip *bits, const struct vgk_sim_input *only) {
    bool any = false;
    EACH (input, sim->wiring.inputs) {
        uint64_t flipped = !only || input == only ? bits(input) : 0;
        input->rest ^= flipped;
        any |= flipped != 0;
    }
    return any;
}

/* The flip stays if it works. */
static bool try_flip(struct vgk_sim *sim, flip *bits, const struct vgk_sim_input *only,
                     uint64_t within_ticks) {
    if (toggle(sim, bits, only) && makes_lines(sim, within_ticks))
        return true;
    toggle(sim, bits, only);
    return false;
}

/* An input that holds the syncs still is a reset or an enable under another name. */
static bool try_other_inputs(struct vgk_sim *sim, uint64_t within_ticks) {
    if (sim->wiring.has_settings || sim->script.count ||
        !try_flip(sim, others, nullptr, within_ticks))
        return false;
    EACH (input, sim->wiring.inputs) {
        if (others(input) && !try_flip(sim, others, input, within_ticks))
            vgk_design_note(&sim->design, "%s is held at %" PRIu64 ", since no sync came otherwise",
                            input->name, input->rest);
    }
    return true;
}

/* A quick look at each choice comes before the long wait for a reset inside the design. */
static bool release(struct vgk_sim *sim) {
    const double longest_line_s = 64e-6, fastest_hz = 100e6;
    double hz = sim->facts.clock_hz ? sim->facts.clock_hz : fastest_hz;
    uint64_t quick = (uint64_t)(QUICK_LINES * longest_line_s * hz + 256) * TICKS_PER_CLOCK;
    uint64_t patient = vgk_sim_ticks(sim, vgk_sim_limit_ps(sim));
    bool may_flip = !sim->wiring.reset_is_fixed;
    if (makes_lines(sim, quick))
        return true;
    vgk_log_check(sim);
    if ((may_flip && try_flip(sim, resets, nullptr, quick)) || try_other_inputs(sim, quick))
        return true;
    return sim->design.simulator != VGK_SIMULATOR_ICARUS && may_flip &&
           (makes_lines(sim, patient) || try_flip(sim, resets, nullptr, patient));
}

/* A pin called "blank" works either way round. It is the wrong way if it lets the syncs through
 * and blanks something else. */
static void orient_blank(struct vgk_sim *sim) {
    enum { SETTLED_EDGES = 4, FRAME_EDGES = 1200 };
    const char *name = sim->facts.pins.blank;
    if (!name || vgk_name_is_active_low(name))
        return;
    vgk_model_start(sim, false);
    uint64_t limit_ticks = vgk_sim_ticks(sim, vgk_sim_limit_ps(sim));
    bool at_edge, blanks = false;
    for (size_t count, edges = 0; edges < FRAME_EDGES && sim->model.now_ticks < limit_ticks &&
                                  (count = vgk_model_read(sim, &at_edge));
         edges += at_edge) {
        for (size_t i = 0; i < count && edges >= SETTLED_EDGES; i++)
            blanks |= !(sim->model.batch[i].levels & VGK_PIN_ENABLE);
        if (blanks && at_edge) {
            if (sim->model.batch[count - 1].levels & VGK_PIN_ENABLE)
                sim->wiring.pinout.enable_active_low = !sim->wiring.pinout.enable_active_low;
            return;
        }
    }
}

/* Runs up to the first picture, or to the limit. */
static struct vgk_monitor_status watch(struct vgk_sim *sim, bool *lit) {
    struct arena *arena = &sim->design.arena;
    struct vgk_monitor_desc desc = {};
    vgk_sim_describe(sim, &desc);
    desc.assume_mode_clock |= sim->design.has_wizard;
    vgk_monitor_free(sim->trial_monitor);
    vgk_require(arena, (sim->trial_monitor = vgk_monitor_new(&desc, arena->error)) != nullptr);
    vgk_model_start(sim, false);
    uint64_t limit_ticks = vgk_sim_ticks(sim, vgk_sim_limit_ps(sim));
    struct vgk_monitor_status status = {};
    bool at_edge;
    for (size_t count; !status.frames && sim->model.now_ticks < limit_ticks &&
                       (count = vgk_model_read(sim, &at_edge));) {
        if (lit && (*lit = vgk_sim_any_lit(sim, count)))
            break;
        vgk_require(arena,
                    vgk_monitor_feed(sim->trial_monitor, sim->model.batch, count, arena->error));
        status = vgk_monitor_status(sim->trial_monitor);
    }
    return status;
}

/* The pixel clock may be the wizard's output, or that divided. */
static void tune_wizard(struct vgk_sim *sim, struct vgk_monitor_status status) {
    double divider = status.pixel_ticks * sim->wizard_hz / sim->input_hz / TICKS_PER_CLOCK;
    if (fabs(divider - round(divider)) < 1e-3 && divider > 0.5)
        sim->wizard_hz = (double)status.mode->pixel_clock_hz * round(divider);
}

static void measure_mode(struct vgk_sim *sim) {
    const struct vgk_sim_desc *desc = &sim->design.desc;
    bool needs_time = sim->script.count || desc->until_ps;
    if (!sim->design.has_wizard && (sim->facts.clock_hz > 0 || !needs_time))
        return;
    struct vgk_monitor_status status = watch(sim, nullptr);
    if (!status.mode)
        return;
    if (sim->design.has_wizard)
        tune_wizard(sim, status);
    else
        sim->input_hz = vgk_sim_hz_for_mode(&status);
}

void vgk_trials_run(struct vgk_sim *sim) {
    sim->wizard_hz =
        (double)(sim->design.desc.mode ? sim->design.desc.mode : vgk_mode_find("640x480"))
            ->pixel_clock_hz;
    bool released = release(sim);
    vgk_log_check(sim);
    vgk_log_read_clocks(sim);
    if (released || sim->design.simulator == VGK_SIMULATOR_ICARUS) {
        orient_blank(sim);
        measure_mode(sim);
    }
    if (sim->design.makes_clocks) {
        makes_lines(sim, (uint64_t)1000 * TICKS_PER_CLOCK);
        vgk_log_read_clocks(sim);
    }
}

static uint64_t switches(const struct vgk_sim_input *input) {
    return input->kind == VGK_INPUT_BUTTON ? 0 : others(input);
}

static uint64_t named_switches(const struct vgk_sim_input *input) {
    return input->kind == VGK_INPUT_SWITCH ? others(input) : 0;
}

static bool lights_up(struct vgk_sim *sim, flip *bits) {
    bool lit = false;
    text_buffer options = {};
    if (toggle(sim, bits, nullptr))
        watch(sim, &lit);
    EACH (input, sim->wiring.inputs) {
        if (bits(input))
            vgk_text_print(&sim->design.arena, &options,
                           input->width > 1 ? " --set %s=0x%" PRIx64 : " --set %s=%" PRIu64,
                           input->name, input->rest);
    }
    toggle(sim, bits, nullptr);
    if (lit)
        vgk_design_note(&sim->design,
                        "the picture is black with the inputs at rest; it lights up with%s",
                        options.items);
    return lit;
}

void vgk_trials_explain_black(struct vgk_sim *sim) {
    bool may_try = !sim->wiring.has_settings && !sim->design.desc.script_path;
    if (!may_try ||
        !(lights_up(sim, named_switches) || lights_up(sim, switches) || lights_up(sim, others)))
        vgk_design_note(&sim->design, "the picture is black; if it waits for a switch, a button or "
                                      "a later frame, use --set, --script or --frames");
}
