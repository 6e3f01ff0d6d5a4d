/* Finds the file of each module below the top, and the order in which the files compile. */
#include "sim/design.h"
#include <string.h>

enum { MAX_DEPTH = 256, MAX_ROUNDS = 1000 };

static void scan(struct design *design, struct source *source) {
    if (source->language == LANGUAGE_VHDL)
        vgk_scan_vhdl(design, source);
    else
        vgk_scan_verilog(design, source);
}

/* A scan makes a file's units anew. */
static void index_units(struct design *design) {
    vgk_map_clear(&design->units);
    for (size_t i = design->sources.count; i-- > 0;) {
        EACH (unit, design->sources.items[i]->units) {
            const char *key = vgk_arena_lower(&design->arena, (*unit)->name);
            (*unit)->namesake = vgk_map_get(&design->units, key);
            (*unit)->used = false;
            vgk_map_put(&design->arena, &design->units, key, *unit);
        }
    }
    if (!design->top)
        return;
    EACH (unit, design->top->source->units) {
        if ((*unit)->kind == UNIT_MODULE && strcmp((*unit)->name, design->top->name) == 0)
            design->top = *unit;
    }
}

struct survey {
    struct design *design;
    struct source *source;
};

static void survey_file(void *argument) {
    struct survey *survey = argument;
    vgk_scan_start_pass(survey->design);
    scan(survey->design, survey->source);
}

/* A file that merely lies near the design may be unreadable. */
void vgk_hierarchy_survey(struct design *design) {
    for (size_t i = 0; i < design->sources.count; i++) {
        struct survey survey = {design, design->sources.items[i]};
        struct vgk_error ignored;
        if (survey.source->surveyed || !survey.source->language)
            continue;
        survey.source->surveyed = true;
        if (survey.source->origin != ORIGIN_FOUND)
            survey_file(&survey);
        else if (!vgk_arena_guard(&design->arena, survey_file, &survey, &ignored))
            vgk_pass_over(&design->arena, &ignored);
    }
    index_units(design);
}

struct unit *vgk_units_named(struct design *design, const char *name) {
    char key[256];
    size_t size = 0;
    for (; size < sizeof key && name[size]; size++)
        key[size] = (char)(name[size] >= 'A' && name[size] <= 'Z' ? name[size] | ' ' : name[size]);
    return vgk_map_find(&design->units, key, size);
}

const struct net *vgk_unit_net(const struct unit *unit, const char *name) {
    EACH (net, unit->nets) {
        if (strcmp(net->signal.name, name) == 0)
            return net;
    }
    return nullptr;
}

/* A namesake that lacks a connected port is some other version. */
static bool has_ports(const struct unit *unit, const struct instance *instance) {
    EACH (connection, instance->connections) {
        if (connection->port && *connection->port != '*' && !vgk_unit_net(unit, connection->port))
            return false;
    }
    return instance->connections.count <= unit->port_count;
}

static struct unit *nearest(struct design *design, const struct source *from, const char *name,
                            enum unit_kind kind, const struct instance *instance) {
    struct unit *best = nullptr, *first = vgk_units_named(design, name);
    long best_score = 0;
    for (struct unit *unit = first; unit; unit = unit->namesake) {
        bool is_misspelled = from->language != LANGUAGE_VHDL &&
                             unit->source->language != LANGUAGE_VHDL &&
                             strcmp(unit->name, name) != 0;
        if (unit->kind != kind ||
            (is_misspelled && !(instance && design->ignores_case && has_ports(unit, instance))))
            continue;
        long score = 1000000L * !is_misspelled + 8L * vgk_source_nearness(from, unit->source) +
                     100000L * unit->used +
                     4000L * (first->namesake && instance && has_ports(unit, instance)) +
                     4L * (unit->source == from) + 2L * (unit->source->language == from->language) +
                     vgk_name_contains(unit->source->path, name);
        if (!best || score > best_score)
            best = unit, best_score = score;
    }
    return best;
}

struct unit *vgk_module_near(struct design *design, const struct source *from, const char *name) {
    return nearest(design, from, name, UNIT_MODULE, nullptr);
}

/* Models of vendors' parts that lie about in a project are mostly empty shells for a linter. */
static bool prefers_stand_in(struct design *design, const struct unit *unit) {
    name_list ports = {};
    for (size_t i = 0; i < unit->port_count && vgk_primitive_is_known(unit->name); i++)
        PUSH(&design->arena, ports, unit->nets.items[i].signal.name);
    return vgk_primitive_has_ports(unit->name, ports) ||
           vgk_block_is_configured_memory(design, unit->name) ||
           vgk_block_is_processor(design, unit->name);
}

const char *vgk_instance_key(struct design *design, const struct instance *instance) {
    return vgk_arena_format(&design->arena, "%p", (const void *)instance->place.start);
}

struct unit *vgk_hierarchy_resolve(struct design *design, const struct unit *parent,
                                   const struct instance *instance) {
    const char *variant = design->variants.count
                              ? vgk_map_get(&design->variants, vgk_instance_key(design, instance))
                              : nullptr;
    if (variant)
        return vgk_module_near(design, parent->source, variant);
    struct unit *unit = nearest(design, parent->source, instance->module, UNIT_MODULE, instance);
    bool passed_over = unit && unit->source->origin < ORIGIN_GIVEN &&
                       unit->source != parent->source && prefers_stand_in(design, unit);
    bool is_mistaken = unit == parent && strcmp(unit->name, instance->module) != 0 &&
                       parent->source->language != LANGUAGE_VHDL;
    return passed_over || is_mistaken ? nullptr : unit;
}

struct closing {
    struct design *design;
    source_list order;
    bool incomplete; /* a wider search may help */
};

static void need(struct design *design, struct source *source, struct source *needed) {
    EACH (known, source->needs) {
        if (*known == needed)
            return;
    }
    PUSH(&design->arena, source->needs, needed);
}

static struct source *definer_of(struct design *design, const struct source *user,
                                 const char *macro) {
    struct source *best = nullptr;
    EACH (source, design->sources) {
        EACH (defined, (*source)->defined) {
            if (strcmp(*defined, macro) == 0 &&
                (!best || vgk_source_nearness(user, *source) > vgk_source_nearness(user, best)))
                best = *source;
        }
    }
    return best;
}

static void find_needs(struct closing *closing, struct source *source) {
    static const char directives[] = "resetall celldefine endcelldefine line pragma begin_keywords "
                                     "end_keywords unconnected_drive nounconnected_drive "
                                     "__FILE__ __LINE__";
    struct design *design = closing->design;
    struct map seen = {};
    EACH (macro, source->undefined) {
        if (vgk_word_in(*macro, directives) || vgk_map_get(&seen, *macro))
            continue;
        vgk_map_put(&design->arena, &seen, *macro, source);
        struct source *definer = definer_of(design, source, *macro);
        closing->incomplete |= !definer;
        if (definer)
            need(design, source, definer);
    }
}

static void use_unit(struct closing *closing, struct unit *unit, int depth);

static void place(struct closing *closing, struct source *source, int depth) {
    struct design *design = closing->design;
    if (source->visit == design->visit || depth > MAX_DEPTH)
        return;
    source->visit = design->visit;
    find_needs(closing, source);
    EACH (needed, source->needs)
        place(closing, *needed, depth + 1);
    EACH (edit, source->edits) {
        if (edit->included && edit->included->visit != design->visit) {
            place(closing, edit->included, depth + 1);
            closing->order.count--;
        }
    }
    EACH (name, source->mentioned) {
        struct unit *unit = nearest(design, source, *name, UNIT_PACKAGE, nullptr);
        unit = unit ? unit : vgk_module_near(design, source, *name);
        closing->incomplete |= !unit && !vgk_word_in(*name, "all std");
        if (unit)
            use_unit(closing, unit, depth + 1);
    }
    PUSH(&design->arena, closing->order, source);
}

static void use_instances(struct closing *closing, struct unit *unit, int depth) {
    struct design *design = closing->design;
    EACH (instance, unit->instances) {
        instance->unit = vgk_hierarchy_resolve(design, unit, instance);
        if (instance->unit) {
            instance->unit->is_overridden |= instance->overrides.count > 0;
            use_unit(closing, instance->unit, depth + 1);
        } else if (instance->name || vgk_primitive_is_known(instance->module)) {
            PUSH(&design->arena, design->missing, instance);
            closing->incomplete |= !vgk_primitive_fits(design, instance);
        }
    }
}

/* VHDL compiles what it uses first. In Verilog the top comes first, for its macros' sake. */
static void use_unit(struct closing *closing, struct unit *unit, int depth) {
    struct design *design = closing->design;
    if (unit->used)
        return;
    if (depth > MAX_DEPTH)
        vgk_give_up(&design->arena, "flatten the design",
                    "%s: modules nest deeper than the limit of %d",
                    vgk_token_place(design, &unit->place), MAX_DEPTH);
    unit->used = true;
    struct unit *body = unit->source->language == LANGUAGE_VHDL && unit->kind != UNIT_BODY
                            ? nearest(design, unit->source, unit->name, UNIT_BODY, nullptr)
                            : nullptr;
    place(closing, unit->source, depth);
    use_instances(closing, unit, depth);
    for (struct unit *other = vgk_units_named(design, unit->name); body && other;
         other = other->namesake) {
        if (other->kind == UNIT_BODY && other->source == body->source)
            use_unit(closing, other, depth);
    }
}

/* A given file of macros or declarations alone holds for all the others. */
static bool is_global_header(const struct source *source) {
    return source->origin == ORIGIN_GIVEN && source->language == LANGUAGE_VERILOG &&
           !source->units.count && !source->included;
}

static struct closing walk(struct design *design) {
    struct closing closing = {.design = design};
    design->visit++;
    design->missing.count = 0;
    EACH (source, design->sources) {
        if (is_global_header(*source))
            place(&closing, *source, 0);
    }
    use_unit(&closing, design->top, 0);
    return closing;
}

static void scan_in_order(struct design *design) {
    vgk_scan_start_pass(design);
    EACH (source, design->order) {
        if ((*source)->pass != design->pass)
            scan(design, *source);
        else
            *source = nullptr;
    }
    size_t kept = 0;
    EACH (source, design->order) {
        if (*source)
            design->order.items[kept++] = *source;
    }
    design->order.count = kept;
    index_units(design);
}

static bool same_files(source_list a, source_list b) {
    return a.count == b.count &&
           (!a.count || !memcmp(a.items, b.items, a.count * sizeof(struct source *)));
}

/* The search for an include or a memory file also widens the circle. */
static bool has_unsurveyed(const struct design *design) {
    EACH (source, design->sources) {
        if ((*source)->language && !(*source)->surveyed)
            return true;
    }
    return false;
}

/* What a file declares hangs on the macros before it, so this goes round until nothing changes. */
void vgk_hierarchy_close(struct design *design) {
    source_list scanned = {};
    vgk_hierarchy_survey(design);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        struct closing closing = walk(design);
        if (!same_files(closing.order, scanned)) {
            scanned = closing.order;
            design->order.count = 0;
            EACH (source, scanned)
                PUSH(&design->arena, design->order, *source);
            scan_in_order(design);
        } else if (closing.incomplete && (has_unsurveyed(design) || vgk_sources_widen(design))) {
            vgk_hierarchy_survey(design);
            scanned.count = 0;
        } else if (closing.incomplete && !design->ignores_case) {
            design->ignores_case = true;
            index_units(design);
        } else {
            return;
        }
    }
    vgk_give_up(&design->arena, "name the design's files, in their order",
                "%s: the order of the files does not settle", design->top->source->path);
}
