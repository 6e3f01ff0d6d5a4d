/* Finds the video pins among the top's outputs, or else inside it, one level at a time. */
#include "sim/state.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 4, MAX_SIGNALS = 100000 };

static void add_signal(struct vgk_sim *sim, const char *scope, const struct net *net) {
    struct vgk_signal signal = net->signal;
    if (signal.width < 1 || sim->wiring.signals.count >= MAX_SIGNALS)
        return;
    signal.name = vgk_arena_format(&sim->design.arena, "%s%s", scope, signal.name);
    PUSH(&sim->design.arena, sim->wiring.signals, signal);
}

static void add_level(struct vgk_sim *sim, const struct unit *unit, const char *scope, int depth) {
    for (size_t i = *scope ? 0 : unit->port_count; depth == 0 && i < unit->nets.count; i++)
        add_signal(sim, scope, &unit->nets.items[i]);
    EACH (instance, unit->instances) {
        if (depth > 0 && instance->unit && instance->name &&
            sim->wiring.signals.count < MAX_SIGNALS)
            add_level(sim, instance->unit,
                      vgk_arena_format(&sim->design.arena, "%s%s.", scope, instance->name),
                      depth - 1);
    }
}

static bool choose(struct vgk_sim *sim, struct vgk_error *error) {
    struct wiring *wiring = &sim->wiring;
    if (vgk_pinout_choose(wiring->signals.items, wiring->signals.count, &sim->design.desc.pins,
                          &wiring->pinout, error))
        return true;
    vgk_pass_over(&sim->design.arena, error);
    return false;
}

static void name_pins(struct vgk_sim *sim) {
    struct arena *arena = &sim->design.arena;
    struct wiring *wiring = &sim->wiring;
    struct vgk_pin_names *names = vgk_pinout_names(&wiring->pinout, wiring->signals.items,
                                                   wiring->signals.count, arena->error);
    vgk_require(arena, names != nullptr);
    sim->pin_names = names;
    names->clock = sim->facts.pins.clock;
    sim->facts.pins = *names;
}

void vgk_video_choose(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    struct wiring *wiring = &sim->wiring;
    for (size_t i = 0; i < design->top->port_count; i++) {
        if (design->top->nets.items[i].direction != DIRECTION_IN)
            add_signal(sim, "", &design->top->nets.items[i]);
    }
    wiring->output_count = wiring->signals.count;
    bool found = choose(sim, design->arena.error);
    bool two_displays = !found && strstr(design->arena.error->message, "displays");
    for (int depth = 0; !found && !two_displays && depth < MAX_DEPTH; depth++) {
        add_level(sim, design->top, "", depth);
        found = choose(sim, &(struct vgk_error){});
        if (found && !design->desc.pins.hsync)
            vgk_design_note(design, "%s has no video outputs, so signals inside it are watched",
                            design->top->name);
    }
    if (!found)
        vgk_require(&design->arena, vgk_fail_at(design->arena.error, "%s: %s", sim->facts.top_path,
                                                design->top->name));
    if (!vgk_pinout_has_color(&wiring->pinout))
        vgk_design_note(design, "no color outputs were found; name them with --rgb, or with --red, "
                                "--green and --blue");
    name_pins(sim);
    vgk_pinout_describe(&wiring->pinout, &sim->source);
}
