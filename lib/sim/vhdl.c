/* VHDL goes through GHDL's synthesis, and its netlist takes its place as Verilog. So it runs as
 * fast as Verilog does, beside Verilog and the stand-ins, and as the FPGA would run it: registers
 * start at 0, and integers wrap where a VHDL simulator would stop. */
#include "sim/vhdl.h"
#include "sim/state.h"
#include <inttypes.h>
#include <string.h>

/* With -de, an index stays one gate, and does not become a tree of multiplexers. */
static const char *const ghdl_words[] = {"ghdl",
                                         "--synth",
                                         "-fsynopsys",
                                         "-fexplicit",
                                         "-frelaxed",
                                         "--mb-comments",
                                         "-fno-color-diagnostics",
                                         "--latches",
                                         "--no-formal",
                                         "--disp-noinline",
                                         "-de"};

struct synthesis {
    struct vgk_sim *sim;
    const struct unit *entity;
    const char *const *generics;
    name_list files;
    struct cache_key key;
};

static bool run_ghdl(const struct synthesis *job, const char *standard, const char *form) {
    struct design *design = &job->sim->design;
    struct arena *arena = &design->arena;
    name_list argv = {};
    for (size_t i = 0; i < VGK_COUNT(ghdl_words); i++)
        PUSH(arena, argv, ghdl_words[i]);
    PUSH(arena, argv, standard);
    if (design->has_flat_memories)
        PUSH(arena, argv, "-dm");
    PUSH(arena, argv, vgk_arena_format(arena, "--out=%s", form));
    for (const char *const *given = job->generics; given && *given; given++)
        PUSH(arena, argv, vgk_arena_format(arena, "-g%s", *given));
    EACH (file, job->files)
        PUSH(arena, argv, *file);
    PUSH(arena, argv, "-e");
    PUSH(arena, argv, job->entity->name);
    PUSH(arena, argv, nullptr);
    return vgk_workspace_run(job->sim, argv.items, form);
}

static size_t count_errors(const char *log) {
    size_t count = 0;
    for (const char *at = log; (at = strstr(at, ".vhd:")); at++) {
        const char *message = at + strlen(".vhd:");
        message += strspn(message, "0123456789:");
        count += *message == ' ' || strncmp(message, "error", strlen("error")) == 0;
    }
    return count;
}

[[noreturn]] static void explain_refusal(struct vgk_sim *sim) {
    const char *log = vgk_workspace_read(sim, "tool.log", LOG_BYTES);
    bool ghdl_at_fault = strstr(log, "unhandled") || strstr(log, "GHDL Bug");
    vgk_log_give_up(sim, "GHDL refused the design", "tool.log",
                    ghdl_at_fault ? "this GHDL cannot synthesize that; write it another way, or "
                                    "use a later GHDL"
                                  : "correct the source; it must be VHDL that can be synthesized");
}

/* Nothing in a file tells its standard. If both fail, tool.log is that of the one with fewer
 * errors, unless a port map's expression shows that it is the wrong one. refusal.log has both. */
static bool run_either_standard(const struct synthesis *job, const char *form) {
    struct vgk_sim *sim = job->sim;
    vgk_sim_announce_build(sim, ghdl_words[0]);
    if (run_ghdl(job, "--std=93c", form))
        return true;
    const char *older = vgk_workspace_read(sim, "tool.log", LOG_BYTES);
    if (run_ghdl(job, "--std=08", form))
        return true;
    const char *newer = vgk_workspace_read(sim, "tool.log", LOG_BYTES);
    const char *both = vgk_arena_format(&sim->design.arena, "%s%s", older, newer);
    vgk_workspace_write(sim, "refusal.log", both, strlen(both));
    if (count_errors(older) < count_errors(newer) && !strstr(older, "must be globally static"))
        vgk_workspace_write(sim, "tool.log", older, strlen(older));
    return false;
}

/* nullptr after a refusal that a repair has answered. Such a refusal is cached like a result. */
static const char *output_of(const struct synthesis *job, const char *form) {
    struct vgk_sim *sim = job->sim;
    if (vgk_cache_fetch(sim, job->key, form))
        return vgk_workspace_read(sim, form, VGK_SIM_MAX_TOTAL_BYTES);
    if (!vgk_cache_fetch(sim, job->key, "refusal.log") && run_either_standard(job, form)) {
        vgk_cache_store(sim, job->key, form);
        return vgk_workspace_read(sim, form, VGK_SIM_MAX_TOTAL_BYTES);
    }
    if (!vgk_vhdl_repair(&sim->design,
                         vgk_workspace_read(sim, "refusal.log", 2 * (size_t)LOG_BYTES)))
        explain_refusal(sim);
    vgk_cache_store(sim, job->key, "refusal.log");
    return nullptr;
}

/* GHDL reads the memory files as it synthesizes. */
static void write_sources(struct synthesis *job) {
    struct design *design = &job->sim->design;
    job->key = (struct cache_key){{}};
    job->files = vgk_copies_write(job->sim, true, &job->key);
    vgk_key_add_program(&job->key, ghdl_words[0]);
    vgk_key_add_program(&job->key, "ghdl-mcode");
    vgk_key_add_words(
        &job->key,
        (const char *[]){job->entity->name, design->has_flat_memories ? "-dm" : nullptr, nullptr});
    vgk_key_add_words(&job->key, job->generics);
    EACH (data, design->data_files)
        vgk_key_add(&job->key, data->text, data->size);
}

static struct netlist synthesize(struct synthesis *job) {
    struct arena *arena = &job->sim->design.arena;
    const char *text;
    do
        write_sources(job);
    while (!(text = output_of(job, "raw")));
    struct netlist netlist = vgk_netlist_read(arena, text);
    if (!netlist.modules.count)
        vgk_give_up(arena, "it takes GHDL 2.0 or later", "%s: GHDL gave no netlist",
                    job->entity->source->path);
    return netlist;
}

static bool is_ghdl_2(struct vgk_sim *sim) {
    const char *const argv[] = {ghdl_words[0], "--version", nullptr};
    return vgk_workspace_run(sim, argv, "version") &&
           strncmp(vgk_workspace_read(sim, "version", LOG_BYTES), "GHDL 2.", strlen("GHDL 2.")) ==
               0;
}

/* What GHDL gets wrong without a word shows only in its netlist. */
static struct netlist synthesize_soundly(struct synthesis *job) {
    struct design *design = &job->sim->design;
    struct netlist netlist = synthesize(job);
    if (vgk_vhdl_keep_rom_order(design, &netlist))
        netlist = synthesize(job);
    if (vgk_vhdl_keep_latches(design, &netlist))
        netlist = synthesize(job);
    if (vgk_netlist_has_doubtful(&netlist, "const_X const_Z") && is_ghdl_2(job->sim))
        vgk_vhdl_refuse_unknown_tails(design);
    if (!vgk_netlist_has_doubtful(&netlist, "const_UB32") || !is_ghdl_2(job->sim))
        return netlist;
    vgk_vhdl_avoid_zeros(design);
    netlist = synthesize(job);
    if (vgk_netlist_has_doubtful(&netlist, "const_UB32"))
        vgk_vhdl_refuse_zero(design);
    return netlist;
}

static void translate(struct vgk_sim *sim, struct translation translation) {
    struct design *design = &sim->design;
    struct synthesis job = {
        .sim = sim, .entity = translation.entity, .generics = translation.given};
    struct netlist netlist = synthesize_soundly(&job);
    bool has_generics = false;
    EACH (module, netlist.modules)
        has_generics |= module != netlist.modules.items && module->generics.count;
    translation.netlist = &netlist;
    const char *generics = has_generics ? output_of(&job, "verilog") : nullptr;
    translation.generics = generics ? generics : "";
    const char *name = vgk_arena_format(&design->arena, "the netlist of %s", job.entity->name);
    vgk_source_make(design, name, LANGUAGE_VERILOG, vgk_netlist_verilog(&translation))->is_netlist =
        true;
}

typedef LIST(struct translation) translation_list;

/* Each set of generics gets a netlist of its own, whose name tells them apart. */
static const char *netlist_name(struct design *design, const struct instance *instance,
                                name_list generics) {
    if (!instance->overrides.count)
        return instance->module;
    struct cache_key key = {{}};
    vgk_key_add_words(&key, generics.items);
    char *name =
        vgk_arena_format(&design->arena, "%s_%016" PRIx64, instance->module, key.halves[0]);
    vgk_map_put(&design->arena, &design->variants, vgk_instance_key(design, instance), name);
    return name;
}

static void add_root(struct design *design, translation_list *roots, const struct unit *parent,
                     const struct instance *instance) {
    if (!instance->unit || instance->unit->source->language != LANGUAGE_VHDL)
        return;
    name_list generics = vgk_vhdl_generics(design, parent, instance);
    const char *name = netlist_name(design, instance, generics);
    EACH (root, *roots) {
        if (strcmp(root->root.name, name) == 0)
            return;
    }
    text_buffer ports = {};
    EACH (connection, instance->connections)
        vgk_text_print(&design->arena, &ports, "%s ", connection->port ? connection->port : "");
    PUSH(&design->arena, *roots,
         (struct translation){.design = design,
                              .entity = instance->unit,
                              .given = generics.items,
                              .root = {name, vgk_text_of(ports), instance->place, nullptr}});
}

/* The top, and each entity that Verilog instantiates. */
static translation_list find_roots(struct design *design) {
    translation_list roots = {};
    const struct unit *top = design->top;
    if (top->source->language == LANGUAGE_VHDL)
        PUSH(&design->arena, roots,
             (struct translation){
                 design, .entity = top, .given = design->desc.parameters,
                 .root = {vgk_verilog_name(&design->arena, top->name), "", top->place, nullptr}});
    EACH (source, design->entered) {
        EACH (unit, (*source)->units) {
            EACH (instance, (*unit)->instances) {
                if ((*source)->language != LANGUAGE_VHDL)
                    add_root(design, &roots, *unit, instance);
            }
        }
    }
    return roots;
}

/* Messages about what is missing go on naming the place in the VHDL. */
static void swap_in_netlists(struct design *design, const struct map *foreign) {
    struct source *top_netlist = nullptr;
    EACH (source, design->sources) {
        if ((*source)->language == LANGUAGE_VHDL)
            (*source)->units.count = 0;
        top_netlist = !top_netlist && (*source)->is_netlist ? *source : top_netlist;
    }
    vgk_hierarchy_survey(design);
    if (top_netlist && design->top->source->language == LANGUAGE_VHDL)
        design->top = top_netlist->units.items[0];
    vgk_hierarchy_close(design);
    EACH (instance, design->missing) {
        const struct foreign *origin =
            vgk_map_get(foreign, vgk_arena_lower(&design->arena, (*instance)->module));
        if (origin && (*instance)->place.source && (*instance)->place.source->is_netlist)
            (*instance)->place = origin->place;
    }
}

void vgk_vhdl_translate(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    translation_list roots = find_roots(design);
    if (!roots.count)
        return;
    vgk_workspace_open(sim);
    vgk_data_add_named(design);
    vgk_vhdl_edit(design);
    struct map foreign = vgk_vhdl_declare_parts(design);
    EACH (root, roots) {
        root->foreign = &foreign;
        translate(sim, *root);
    }
    swap_in_netlists(design, &foreign);
}
