/* What VHDL instantiates and no entity gives: vendors' primitives and blocks, and Verilog modules.
 * GHDL leaves a component open in its netlist, so each instance that has none gets one. */
#include "sim/netlist.h"
#include <string.h>
#include <strings.h>

struct parts {
    struct design *design;
    struct map foreign, declared; /* by names in lower case */
    text_buffer package;
    size_t count;
};

/* One instance's component in the making. */
struct component {
    struct design *design;
    const struct foreign *foreign;
    const struct unit *model;  /* which gives the ports, or NULL for a wizard's block */
    const struct token *first; /* of the file */
    text_buffer text;
};

static struct foreign *foreign_of(struct design *design, const struct instance *instance) {
    struct foreign *foreign = vgk_arena_new(&design->arena, sizeof *foreign);
    *foreign = (struct foreign){instance->module, "", instance->place};
    if (instance->unit) {
        foreign->name = instance->unit->name;
        foreign->text = instance->unit->place.start;
    } else if (vgk_primitive_spelling(design, instance->module)) {
        foreign->name = vgk_primitive_spelling(design, instance->module);
        foreign->text = vgk_primitive_text(design, foreign->name);
    } else {
        foreign->text = vgk_block_spellings();
    }
    return foreign;
}

/* The source is no part of the design: it only tells the ports. */
static const struct unit *scan_primitive(struct design *design, const struct foreign *foreign) {
    struct source *source = vgk_source_make(design, foreign->name, LANGUAGE_VERILOG, foreign->text);
    vgk_scan_verilog(design, source);
    design->sources.count--;
    design->entered.count--;
    return source->units.items[0];
}

static const char *type_of_name(const struct component *component, const struct token *name) {
    const char *word = vgk_token_text(component->design, name);
    for (const struct token *at = component->first; at < name; at++) {
        if (vgk_token_is(at + 1, ":") && vgk_token_is(at + 2, "real string boolean") &&
            vgk_token_is(at, word))
            return vgk_token_text(component->design, at + 2);
    }
    return vgk_token_is(name, "true false") ? "boolean" : NULL;
}

static const char *generic_type(const struct component *component, const struct token *at,
                                const struct token *end) {
    for (; at < end; at++) {
        const char *type = at->kind == TOKEN_NAME ? type_of_name(component, at) : NULL;
        if (at->kind == TOKEN_STRING)
            return at[-1].kind == TOKEN_NAME ? "bit_vector" : "string";
        if (at->kind == TOKEN_NUMBER && (*at->start == '\'' || memchr(at->start, '.', at->size)))
            return *at->start == '\'' ? "bit" : "real";
        if (type)
            return type;
    }
    return "integer";
}

/* A port goes by its position where it has no name. */
static struct net port_of(const struct component *component, const char *name, size_t position) {
    const struct unit *model = component->model;
    for (size_t i = 0; model && i < model->port_count; i++) {
        if (name ? strcasecmp(model->nets.items[i].signal.name, name) == 0 : i == position)
            return model->nets.items[i];
    }
    return model || !name ? (struct net){0} : vgk_block_port(name);
}

/* The declaration for one association, or NULL where the stand-in has no use for it. */
static const char *declaration(const struct component *component, const struct token *item,
                               const struct token *end, bool is_generic, size_t position) {
    struct design *design = component->design;
    const struct token *arrow = vgk_token_is(item + 1, "(") ? vgk_token_skip(item + 1) : item + 1;
    const char *name = vgk_token_is(arrow, "=>") ? vgk_token_text(design, item) : NULL;
    const struct token *actual = name ? arrow + 1 : item;
    if (is_generic)
        return name && vgk_spelled_in(component->foreign->text, name).kind
                   ? vgk_arena_format(&design->arena, "%s : %s", name,
                                      generic_type(component, actual, end))
                   : NULL;
    struct net port = port_of(component, name, position);
    if (!port.direction || (name && (vgk_token_is(actual, "open") || vgk_token_is(actual + 1, "others"))))
        return NULL;
    return vgk_arena_format(&design->arena, "%s : %s std_logic%s", port.signal.name,
                            port.direction == DIRECTION_IN ? "in" : "out",
                            port.signal.width == 1 ? "" : "_vector");
}

/* Reads a generic map or a port map, and blanks what is not declared. Returns what follows it. */
static const struct token *declare_map(struct component *component, const struct token *map) {
    struct design *design = component->design;
    const struct token *item = map + 3, *after = vgk_token_skip(map + 2);
    bool is_generic = vgk_token_is(map, "generic");
    const char *last = NULL;
    for (size_t position = 0; item < after; position++) {
        const struct token *end = vgk_token_item_end(item);
        const char *text = declaration(component, item, end, is_generic, position);
        if (text && (!last || strcmp(last, text) != 0))
            vgk_text_print(&design->arena, &component->text, "%s%s",
                           last ? "; " : is_generic ? " generic (" : " port (", text);
        if (position > 0 && (!text || !last))
            vgk_tokens_replace(design, item - 1, item - 1, NULL);
        if (!text && end > item)
            vgk_tokens_replace(design, item, end - 1, NULL);
        last = text ? text : last;
        item = end + 1;
    }
    if (last)
        vgk_text_print(&design->arena, &component->text, ");");
    else
        vgk_tokens_replace(design, map, after - 1, NULL);
    return after;
}

static void declare(struct parts *parts, const struct instance *instance, struct foreign *foreign) {
    struct design *design = parts->design;
    struct component component = {design, foreign, instance->unit, NULL, {0}};
    if (vgk_primitive_is_known(foreign->name) && !instance->unit)
        component.model = scan_primitive(design, foreign);
    const struct token *at = component.first = vgk_lex_vhdl(design, instance->place.source);
    while (at->kind != TOKEN_END && at->start != instance->place.start)
        at++;
    const struct token *colon = at;
    while (colon->kind != TOKEN_END && !vgk_token_is(colon, ":"))
        colon--;
    if (!vgk_token_is(colon + 1, "entity") && vgk_map_get(&parts->declared, vgk_token_key(design, at)))
        return;
    const char *name = vgk_arena_format(&design->arena, "vgakit_part_%zu", parts->count++);
    vgk_map_put(&design->arena, &parts->foreign, name, foreign);
    const struct token *map = vgk_token_is(at + 1, "(") ? vgk_token_skip(at + 1) : at + 1;
    vgk_tokens_replace(design, colon + 1, map - 1,
                       vgk_arena_format(&design->arena, " work.vgakit_parts.%s", name));
    vgk_text_print(&design->arena, &component.text, "component %s", name);
    while (vgk_token_is(map, "generic port") && vgk_token_is(map + 2, "("))
        map = declare_map(&component, map);
    vgk_text_print(&design->arena, &parts->package, "%s end component;\n", component.text.items);
}

static void list_components(struct parts *parts, struct source *source) {
    struct design *design = parts->design;
    for (const struct token *at = vgk_lex_vhdl(design, source); at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "component") && !vgk_token_is(at - 1, ": end"))
            vgk_map_put(&design->arena, &parts->declared, vgk_token_key(design, at + 1), source);
    }
}

static void declare_in(struct parts *parts, const struct unit *unit) {
    struct design *design = parts->design;
    EACH (instance, unit->instances) {
        if (instance->unit && instance->unit->source->language == LANGUAGE_VHDL)
            continue;
        struct foreign *foreign = foreign_of(design, instance);
        vgk_map_put(&design->arena, &parts->foreign, vgk_token_key(design, &instance->place), foreign);
        declare(parts, instance, foreign);
    }
}

struct map vgk_vhdl_declare_parts(struct design *design) {
    struct parts parts = {.design = design};
    EACH (source, design->order) {
        if ((*source)->language == LANGUAGE_VHDL)
            list_components(&parts, *source);
    }
    EACH (source, design->order) {
        EACH (unit, (*source)->units) {
            if ((*unit)->used && (*source)->language == LANGUAGE_VHDL)
                declare_in(&parts, *unit);
        }
    }
    if (parts.count) {
        const char *text = vgk_arena_format(
            &design->arena,
            "library ieee; use ieee.std_logic_1164.all;\npackage vgakit_parts is\n%send;\n",
            parts.package.items);
        vgk_vhdl_add(design, "the components", text);
    }
    return parts.foreign;
}
