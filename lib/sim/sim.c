/* Opens a design: from its files to the text of everything that the simulator compiles. */
#include "sim/state.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void choose_simulator(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    design->simulator = design->desc.simulator;
    if (design->simulator == VGK_SIMULATOR_ANY) {
        bool falls = !vgk_os_has_program("verilator") && vgk_os_has_program("iverilog");
        design->simulator = falls ? VGK_SIMULATOR_ICARUS : VGK_SIMULATOR_VERILATOR;
        if (falls)
            vgk_design_note(design, "Verilator is not installed, so Icarus runs, far more slowly");
    }
    sim->facts.simulator = design->simulator == VGK_SIMULATOR_ICARUS ? "icarus" : "verilator";
}

static void check_pairs(struct arena *arena, const char *option, const char *const *pairs,
                        bool needs_value) {
    for (; pairs && *pairs; pairs++) {
        const char *at = *pairs;
        while (isalnum((unsigned char)*at) || *at == '_')
            at++;
        if (at == *pairs || isdigit((unsigned char)**pairs) || strchr(at, '\n') ||
            (*at ? *at != '=' : needs_value))
            vgk_give_up(arena, "write NAME=VALUE", "%s: cannot use '%s'", option, *pairs);
    }
}

static void add_made_sources(struct design *design) {
    EACH (source, design->sources) {
        if ((*source)->origin != ORIGIN_MADE || (*source)->surveyed)
            continue;
        PUSH(&design->arena, design->order, *source);
        PUSH(&design->arena, design->entered, *source);
        (*source)->surveyed = true;
    }
}

static void list_files(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    EACH (source, design->sources) {
        if ((*source)->origin != ORIGIN_MADE &&
            ((*source)->text || (*source)->origin == ORIGIN_GIVEN))
            PUSH(&design->arena, sim->files, (*source)->path);
    }
    EACH (data, design->data_files)
        PUSH(&design->arena, sim->files, data->source->path);
    if (design->desc.script_path)
        PUSH(&design->arena, sim->files, design->desc.script_path);
}

static void open_design(void *argument) {
    struct vgk_sim *sim = argument;
    struct design *design = &sim->design;
    if (!design->desc.paths || !design->desc.paths[0])
        vgk_give_up(&design->arena, "give its files, or its folder", "there is no design to run");
    check_pairs(&design->arena, "--define", design->desc.defines, false);
    check_pairs(&design->arena, "--param", design->desc.parameters, true);
    check_pairs(&design->arena, "--rom", design->desc.roms, true);
    choose_simulator(sim);
    vgk_sources_add_given(design);
    vgk_top_choose(design);
    sim->facts.top = design->top->name;
    sim->facts.top_path = design->top->source->path;
    vgk_hierarchy_close(design);
    vgk_vhdl_translate(sim);
    vgk_repair_dotted_names(design);
    vgk_repair_module_names(design);
    vgk_data_add_named(design);
    vgk_stand_ins_add(design);
    vgk_clocks_choose(sim);
    vgk_inputs_choose(sim);
    vgk_controls_read(sim);
    vgk_inputs_name_reset(sim);
    vgk_video_choose(sim);
    vgk_source_make(design, "the bench", LANGUAGE_VERILOG, vgk_bench_text(sim));
    add_made_sources(design);
    list_files(sim);
}

struct vgk_sim *vgk_sim_open(const struct vgk_sim_desc *desc, struct vgk_error *error) {
    struct vgk_sim *sim = calloc(1, sizeof *sim);
    if (!sim) {
        vgk_fail_memory(error);
        return nullptr;
    }
    sim->design.desc = *desc;
    sim->facts.cached = true;
    for (int end = 0; end < 2; end++)
        sim->model.commands[end] = sim->model.records[end] = -1;
    if (vgk_arena_guard(&sim->design.arena, open_design, sim, error))
        return sim;
    vgk_sim_free(sim);
    return nullptr;
}

void vgk_sim_free(struct vgk_sim *sim) {
    if (!sim)
        return;
    vgk_process_stop(&sim->tool);
    vgk_model_stop(sim);
    vgk_workspace_close(sim);
    vgk_monitor_free(sim->trial_monitor);
    vgk_script_free(&sim->script);
    free(sim->pin_names);
    vgk_arena_free(&sim->design.arena);
    free(sim);
}

const struct vgk_sim_facts *vgk_sim_facts(const struct vgk_sim *sim) {
    return &sim->facts;
}

const char *vgk_sim_note(const struct vgk_sim *sim, size_t index) {
    return index < sim->design.notes.count ? sim->design.notes.items[index] : nullptr;
}

const char *vgk_sim_file(const struct vgk_sim *sim, size_t index) {
    return index < sim->files.count ? sim->files.items[index] : nullptr;
}
