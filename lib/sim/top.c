/* Chooses the top: the largest design with video that nothing but a testbench instantiates. */
#include "sim/design.h"
#include <string.h>
#include <strings.h>
#include <vgakit/path.h>

enum { MAX_DEPTH = 64 };

struct candidate {
    struct unit *unit;
    long score;
};

/* A VHDL entity's instances are in its architectures. */
static bool is_part_of(const struct unit *part, const struct unit *unit) {
    return part == unit || (part->kind == UNIT_BODY && part->source == unit->source);
}

static bool is_testbench(const struct unit *unit) {
    size_t outputs = 0;
    for (size_t i = 0; i < unit->port_count; i++)
        outputs += unit->nets.items[i].direction != DIRECTION_IN;
    return !outputs || vgk_name_has(unit->name, "tb testbench");
}

/* 2 with syncs and color, 1 with syncs alone. */
static int video_rank(struct design *design, const struct unit *unit) {
    LIST(struct vgk_signal) outputs = {};
    for (size_t i = 0; i < unit->port_count; i++) {
        if (unit->nets.items[i].direction != DIRECTION_IN)
            PUSH(&design->arena, outputs, unit->nets.items[i].signal);
    }
    struct vgk_pinout pinout;
    struct vgk_error ignored;
    if (vgk_pinout_choose(outputs.items, outputs.count, nullptr, &pinout, &ignored))
        return 1 + vgk_pinout_has_color(&pinout);
    vgk_pass_over(&design->arena, &ignored);
    return 0;
}

struct tally {
    long modules, missing;
    bool has_video;
};

static void tally_below(struct design *design, struct unit *unit, struct tally *tally, int depth) {
    if (unit->visit == design->visit || depth > MAX_DEPTH)
        return;
    unit->visit = design->visit;
    tally->modules++;
    tally->has_video = tally->has_video || video_rank(design, unit);
    for (struct unit *part = vgk_units_named(design, unit->name); part; part = part->namesake) {
        for (size_t i = 0; is_part_of(part, unit) && i < part->instances.count; i++) {
            const struct instance *instance = &part->instances.items[i];
            struct unit *inner = vgk_hierarchy_resolve(design, part, instance);
            tally->missing += !inner && instance->name && !vgk_primitive_is_known(instance->module);
            if (!inner)
                continue;
            inner->instantiated |= inner != unit;
            tally_below(design, inner, tally, depth + 1);
        }
    }
}

/* Quartus, Vivado, ISE and Tiny Tapeout each keep the top's name in a project file. */
static void read_project_tops(struct design *design, struct map *tops) {
    static const char *const keys[] = {
        "TOP_LEVEL_ENTITY", "\"TopModule\" Val=", "top_module:", "Top\" xil_pn:value=\"Module|",
        "Top\" xil_pn:value=\"Architecture|"};
    EACH (at, design->sources) {
        struct source *source = *at;
        if (!vgk_word_in(vgk_path_extension(source->path), "qsf xpr xise") &&
            !vgk_word_in(vgk_path_name(source->path), "info.yaml"))
            continue;
        vgk_source_load(design, source);
        for (size_t i = 0; i < VGK_COUNT(keys); i++) {
            const char *name = strstr(source->text, keys[i]);
            if (!name)
                continue;
            name += strlen(keys[i]);
            name += strspn(name, " \t\"'");
            name = vgk_arena_copy(&design->arena, name, strcspn(name, " \t\r\n\"'|"));
            vgk_map_put(&design->arena, tops, vgk_arena_lower(&design->arena, name), source);
        }
    }
}

static long score_of(struct design *design, struct unit *unit, const struct map *project_tops) {
    struct tally tally = {};
    design->visit++;
    tally_below(design, unit, &tally, 0);
    bool in_project = vgk_map_get(project_tops, vgk_arena_lower(&design->arena, unit->name));
    long score = tally.has_video;
    score = 2 * score + (unit->source->origin == ORIGIN_GIVEN);
    score = 2 * score + in_project;
    score = 2 * score + (video_rank(design, unit) != 1);
    score = 1024 * score + (tally.modules < 1023 ? tally.modules : 1023);
    score = 2 * score + !tally.missing;
    score = 2 * score + !vgk_name_has(unit->source->path, "old backup bak copy sim test");
    score = 2 * score + vgk_name_contains(unit->name, "top main");
    score = 2 * score + vgk_name_contains(vgk_path_name(unit->source->path), unit->name);
    /* Of two equals, the one that needs less from outside is nearer to the board. */
    return 64 * score + (unit->port_count < 63 ? 63 - (long)unit->port_count : 0);
}

static bool may_be_top(const struct design *design, const struct unit *unit) {
    if (unit->kind != UNIT_MODULE)
        return false;
    if (design->desc.top)
        return strcasecmp(unit->name, design->desc.top) == 0;
    return unit->source->origin != ORIGIN_FOUND && !is_testbench(unit);
}

[[noreturn]] static void explain_none(struct design *design) {
    name_list names = {};
    EACH (source, design->sources) {
        EACH (unit, (*source)->units) {
            if ((*unit)->kind == UNIT_MODULE && (*source)->origin != ORIGIN_FOUND)
                PUSH(&design->arena, names, (*unit)->name);
        }
    }
    const char *path = design->desc.paths[0];
    if (!names.count)
        vgk_give_up(&design->arena, "give .v, .sv or .vhd files, or a folder that holds them",
                    "%s: no module or entity found", path);
    if (!design->desc.top)
        vgk_give_up(&design->arena, "give the design itself; for a testbench's dump, use check",
                    "%s: %s is a testbench, or has no outputs", path, names.items[0]);
    vgk_fail_unknown(design->arena.error, "module", design->desc.top, names.items, names.count);
    vgk_arena_escape(&design->arena);
}

static void mention_rival(struct design *design, struct candidate best, struct candidate next) {
    enum { LOOKS_ALIKE = 16 * 1024 * 64 };
    const struct unit *top = best.unit, *rival = next.unit;
    if (strcasecmp(top->name, rival->name) == 0)
        vgk_design_note(design, "%s is declared in %s too; the one in %s is used", top->name,
                        rival->source->path, top->source->path);
    else if (best.score == next.score && top->source->origin != ORIGIN_GIVEN)
        vgk_give_up(&design->arena, "choose one with --top, or give its file",
                    "%s (%s) and %s (%s) could both be the top", top->name, top->source->path,
                    rival->name, rival->source->path);
    else if (best.score / LOOKS_ALIKE == next.score / LOOKS_ALIKE)
        vgk_design_note(design, "%s could be the top too; --top chooses", rival->name);
}

static void mention_schematic(struct design *design, const struct map *project_tops) {
    EACH (source, design->sources) {
        const char *name = vgk_path_name((*source)->path), *extension = vgk_path_extension(name);
        if (!vgk_word_in(extension, "bdf sch bd"))
            continue;
        name = vgk_arena_copy(&design->arena, name, (size_t)(extension - 1 - name));
        if (vgk_map_get(project_tops, vgk_arena_lower(&design->arena, name)))
            vgk_design_note(design,
                            "the project's top is the schematic %s, which cannot be run; "
                            "export it as HDL to see the whole design",
                            (*source)->path);
    }
}

void vgk_top_choose(struct design *design) {
    vgk_hierarchy_survey(design);
    while (design->desc.top && !vgk_units_named(design, design->desc.top) &&
           vgk_sources_widen(design))
        vgk_hierarchy_survey(design);
    struct map project_tops = {};
    read_project_tops(design, &project_tops);
    LIST(struct candidate) candidates = {};
    EACH (source, design->sources) {
        EACH (unit, (*source)->units) {
            if (may_be_top(design, *unit))
                PUSH(&design->arena, candidates,
                     (struct candidate){*unit, score_of(design, *unit, &project_tops)});
        }
    }
    struct candidate best = {nullptr, -1}, next = best;
    EACH (candidate, candidates) {
        if (candidate->unit->instantiated && !design->desc.top)
            continue;
        if (candidate->score > best.score)
            next = best, best = *candidate;
        else if (candidate->score > next.score)
            next = *candidate;
    }
    if (!best.unit)
        explain_none(design);
    if (next.unit)
        mention_rival(design, best, next);
    if (!vgk_map_get(&project_tops, vgk_arena_lower(&design->arena, best.unit->name)))
        mention_schematic(design, &project_tops);
    design->top = best.unit;
}
