/* VHDL goes through GHDL's synthesis, and its netlist takes its place as Verilog. So it runs as
 * fast as Verilog does, beside Verilog and the stand-ins, and as the FPGA would run it: registers
 * start at 0, and integers wrap where a VHDL simulator would stop. */
#include "sim/netlist.h"
#include "sim/state.h"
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
    name_list files;
    struct cache_key key;
};

static bool run_ghdl(const struct synthesis *job, const char *standard, const char *form) {
    struct design *design = &job->sim->design;
    struct arena *arena = &design->arena;
    name_list argv = {0};
    for (size_t i = 0; i < VGK_COUNT(ghdl_words); i++)
        PUSH(arena, argv, ghdl_words[i]);
    PUSH(arena, argv, standard);
    if (design->has_flat_memories)
        PUSH(arena, argv, "-dm");
    PUSH(arena, argv, vgk_arena_format(arena, "--out=%s", form));
    for (const char *const *given = design->desc.parameters;
         job->entity == design->top && given && *given; given++)
        PUSH(arena, argv, vgk_arena_format(arena, "-g%s", *given));
    EACH (file, job->files)
        PUSH(arena, argv, *file);
    PUSH(arena, argv, "-e");
    PUSH(arena, argv, job->entity->name);
    PUSH(arena, argv, NULL);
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

static _Noreturn void explain_refusal(struct vgk_sim *sim) {
    const char *log = vgk_workspace_read(sim, "tool.log", LOG_BYTES);
    bool ghdl_at_fault = strstr(log, "unhandled") || strstr(log, "GHDL Bug");
    vgk_log_give_up(sim, "GHDL refused the design", "tool.log",
                    ghdl_at_fault ? "this GHDL cannot synthesize that; write it another way, or "
                                    "use a later GHDL"
                                  : "correct the source; it must be VHDL that can be synthesized");
}

/* Nothing in a file tells its standard. If both fail, tool.log is that of the one with fewer
 * errors, and refusal.log has both. */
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
    if (count_errors(older) < count_errors(newer))
        vgk_workspace_write(sim, "tool.log", older, strlen(older));
    return false;
}

/* NULL after a refusal that a repair has answered. Such a refusal is cached like a result. */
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
    return NULL;
}

/* GHDL reads the memory files as it synthesizes. */
static void write_sources(struct synthesis *job) {
    struct design *design = &job->sim->design;
    job->key = (struct cache_key){{0}};
    job->files = vgk_copies_write(job->sim, true, &job->key);
    vgk_key_add_program(&job->key, ghdl_words[0]);
    vgk_key_add_program(&job->key, "ghdl-mcode");
    vgk_key_add_words(&job->key, (const char *[]){job->entity->name,
                                                  design->has_flat_memories ? "-dm" : NULL, NULL});
    vgk_key_add_words(&job->key, design->desc.parameters);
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

static bool has_long_zero(const struct netlist *netlist) {
    EACH (module, netlist->modules) {
        EACH (gate, module->gates) {
            int width = (*gate)->outputs.items[0].wire->width;
            if (vgk_gate_is(*gate, "const_UB32") && width > 32 && width % 32 == 0)
                return true;
        }
    }
    return false;
}

/* Such as (0 => 5, others => 0), or a long literal that ends in zeros. */
static const struct token *find_sparse_constant(const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        bool is_long = at->kind == TOKEN_STRING && at->size > 16 &&
                       at->start[1 + strspn(at->start + 1, "0")] != '"';
        if ((vgk_token_is(at, ",") && vgk_token_is(at + 1, "others")) ||
            (is_long && strncmp(vgk_token_end(at) - 9, "00000000", 8) == 0))
            return at;
    }
    return NULL;
}

/* GHDL 2.0 gives zeros for a constant of whole 32-bit words if only its first word has a 1. Neither
 * the netlist nor an edit can tell those from real zeros. */
static void warn_of_lost_constants(struct vgk_sim *sim) {
    struct design *design = &sim->design;
    const char *const argv[] = {ghdl_words[0], "--version", NULL};
    if (!vgk_workspace_run(sim, argv, "version") ||
        strncmp(vgk_workspace_read(sim, "version", LOG_BYTES), "GHDL 2.", strlen("GHDL 2.")) != 0)
        return;
    EACH (source, design->entered) {
        bool is_given = (*source)->language == LANGUAGE_VHDL && (*source)->origin != ORIGIN_MADE;
        const struct token *at =
            is_given ? find_sparse_constant(vgk_lex_vhdl(design, *source)) : NULL;
        if (at) {
            vgk_design_note(
                design,
                "GHDL 2 may turn a constant that is 0 after its first 32 bits, as perhaps "
                "at %s, into all zeros; GHDL 3 and later do not",
                vgk_token_place(design, at));
            return;
        }
    }
}

static void translate(struct vgk_sim *sim, struct translation translation) {
    struct design *design = &sim->design;
    struct synthesis job = {.sim = sim, .entity = translation.entity};
    struct netlist netlist = synthesize(&job);
    if (vgk_vhdl_keep_latches(design, &netlist))
        netlist = synthesize(&job);
    if (has_long_zero(&netlist))
        warn_of_lost_constants(sim);
    bool has_generics = false;
    EACH (module, netlist.modules)
        has_generics |= module != netlist.modules.items && module->generics.count;
    translation.netlist = &netlist;
    const char *generics = has_generics ? output_of(&job, "verilog") : NULL;
    translation.generics = generics ? generics : "";
    const char *name = vgk_arena_format(&design->arena, "the netlist of %s", job.entity->name);
    vgk_source_make(design, name, LANGUAGE_VERILOG, vgk_netlist_verilog(&translation))->is_netlist =
        true;
}

typedef LIST(struct translation) translation_list;

static void add_root(struct design *design, translation_list *roots,
                     const struct instance *instance) {
    if (!instance->unit || instance->unit->source->language != LANGUAGE_VHDL)
        return;
    if (instance->has_overrides)
        vgk_give_up(&design->arena,
                    "make these values the entity's defaults, or set them from VHDL",
                    "%s: cannot set the generics of the VHDL entity %s from Verilog",
                    vgk_token_place(design, &instance->place), instance->module);
    EACH (root, *roots) {
        if (strcmp(root->root.name, instance->module) == 0)
            return;
    }
    text_buffer ports = {0};
    vgk_text_add(&design->arena, &ports, "", 0);
    EACH (connection, instance->connections)
        vgk_text_print(&design->arena, &ports, "%s ", connection->port ? connection->port : "");
    PUSH(&design->arena, *roots,
         (struct translation){.design = design,
                              .entity = instance->unit,
                              .root = {instance->module, ports.items, instance->place, NULL}});
}

/* The top, and each entity that Verilog instantiates. */
static translation_list find_roots(struct design *design) {
    translation_list roots = {0};
    const struct unit *top = design->top;
    if (top->source->language == LANGUAGE_VHDL)
        PUSH(&design->arena, roots,
             (struct translation){
                 design, .entity = top,
                 .root = {vgk_verilog_name(&design->arena, top->name), "", top->place, NULL}});
    EACH (source, design->entered) {
        EACH (unit, (*source)->units) {
            EACH (instance, (*unit)->instances) {
                if ((*source)->language != LANGUAGE_VHDL)
                    add_root(design, &roots, instance);
            }
        }
    }
    return roots;
}

/* Messages about what is missing go on naming the place in the VHDL. */
static void swap_in_netlists(struct design *design, const struct map *foreign) {
    struct source *top_netlist = NULL;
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
