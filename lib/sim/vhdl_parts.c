/* What VHDL instantiates and no entity gives: vendors' primitives and blocks, and Verilog modules.
 * GHDL leaves a component open in its netlist, so each instance that has none gets one. */
#include "sim/vhdl.h"
#include <string.h>
#include <strings.h>

struct parts {
    struct design *design;
    struct map foreign, declared; /* by names in lower case */
    text_buffer package;
    size_t count;
    const struct token *first; /* of the file at hand */
    struct map types;          /* from each name that it declares to its type's token */
};

/* One instance's component in the making. */
struct component {
    struct design *design;
    const struct foreign *foreign;
    const struct map *types;
    text_buffer text;
};

/* The source is no part of the design: it only tells the ports. */
static const struct unit *scan_primitive(struct design *design, const struct foreign *foreign) {
    struct source *source = vgk_source_make(design, foreign->name, LANGUAGE_VERILOG, foreign->text);
    vgk_scan_verilog(design, source);
    design->sources.count--;
    design->entered.count--;
    return source->units.items[0];
}

static struct foreign *foreign_of(struct design *design, const struct instance *instance) {
    struct foreign *foreign = vgk_arena_new(&design->arena, sizeof *foreign);
    *foreign = (struct foreign){instance->module, "", instance->place, instance->unit};
    if (instance->unit) {
        foreign->name = instance->unit->name;
        foreign->text = instance->unit->place.start;
    } else if (vgk_primitive_spelling(design, instance->module)) {
        foreign->name = vgk_primitive_spelling(design, instance->module);
        foreign->text = vgk_primitive_text(design, foreign->name);
        foreign->model = scan_primitive(design, foreign);
    } else {
        foreign->text = vgk_block_spellings();
    }
    return foreign;
}

/* Which of these types the file gives a name, or nullptr. */
static const char *type_of_name(const struct component *component, const struct token *name,
                                const char *types) {
    const struct token *type =
        vgk_map_get(component->types, vgk_token_key(component->design, name));
    return type && vgk_token_is(type, types) ? vgk_token_text(component->design, type) : nullptr;
}

static bool is_input_port(const struct component *component, const struct token *name) {
    const struct token *type =
        vgk_map_get(component->types, vgk_token_key(component->design, name));
    return type && vgk_token_is(type - 1, "in");
}

static const char *generic_type(const struct component *component, const struct token *at,
                                const struct token *end) {
    for (; at < end; at++) {
        const char *type = vgk_token_is(at, "true false")
                               ? "boolean"
                               : type_of_name(component, at, "real string boolean");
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
    const struct unit *model = component->foreign->model;
    for (size_t i = 0; model && i < model->port_count; i++) {
        if (name ? strcasecmp(model->nets.items[i].signal.name, name) == 0 : i == position)
            return model->nets.items[i];
    }
    if (model || !name)
        return (struct net){};
    return vgk_block_port(component->foreign->name, name);
}

/* The declaration for one association, or nullptr where the stand-in has no use for it. */
static const char *declaration(const struct component *component, const struct token *item,
                               const struct token *end, bool is_generic, size_t position) {
    struct design *design = component->design;
    const struct token *arrow = vgk_token_is(item + 1, "(") ? vgk_token_skip(item + 1) : item + 1;
    const char *name = vgk_token_is(arrow, "=>") ? vgk_token_text(design, item) : nullptr;
    const struct token *actual = name ? arrow + 1 : item;
    if (is_generic)
        return name && vgk_spelled_in(component->foreign->text, name).kind
                   ? vgk_arena_format(&design->arena, "%s : %s", name,
                                      generic_type(component, actual, end))
                   : nullptr;
    struct net port = port_of(component, name, position);
    if (!port.direction ||
        (name && (vgk_token_is(actual, "open") || vgk_token_is(actual + 1, "others"))))
        return nullptr;
    if (!component->foreign->model && is_input_port(component, actual))
        port.direction = DIRECTION_IN;
    const char *number = type_of_name(component, actual, "unsigned signed");
    bool is_vector = actual + 1 == end && type_of_name(component, actual, "std_logic_vector");
    return vgk_arena_format(&design->arena, "%s : %s %s", port.signal.name,
                            port.direction == DIRECTION_IN ? "in" : "out",
                            !is_vector && port.signal.width == 1 ? "std_logic"
                            : number                             ? number
                                                                 : "std_logic_vector");
}

/* Reads a generic map or a port map, and blanks what is not declared. Returns what follows it. */
static const struct token *declare_map(struct component *component, const struct token *map) {
    struct design *design = component->design;
    const struct token *item = map + 3, *after = vgk_token_skip(map + 2);
    bool is_generic = vgk_token_is(map, "generic");
    const char *last = nullptr;
    for (size_t position = 0; item < after; position++) {
        const struct token *end = vgk_token_item_end(item);
        const char *text = declaration(component, item, end, is_generic, position);
        if (text && (!last || strcmp(last, text) != 0))
            vgk_text_print(&design->arena, &component->text, "%s%s",
                           last         ? "; "
                           : is_generic ? " generic ("
                                        : " port (",
                           text);
        if (position > 0 && (!text || !last))
            vgk_tokens_replace(design, item - 1, item - 1, nullptr);
        if (!text && end > item)
            vgk_tokens_replace(design, item, end - 1, nullptr);
        last = text ? text : last;
        item = end + 1;
    }
    if (last)
        vgk_text_print(&design->arena, &component->text, ");");
    else
        vgk_tokens_replace(design, map, after - 1, nullptr);
    return after;
}

static void declare(struct parts *parts, const struct instance *instance, struct foreign *foreign) {
    struct design *design = parts->design;
    struct component component = {design, foreign, &parts->types, {}};
    const struct token *at = parts->first + instance->position;
    const struct token *colon = at;
    while (colon->kind != TOKEN_END && !vgk_token_is(colon, ":"))
        colon--;
    if (!vgk_token_is(colon + 1, "entity") &&
        vgk_map_get(&parts->declared, vgk_token_key(design, at)))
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

/* Quartus takes an entity where the language wants a component, as in `u : work.sync port map`. */
static void mark_entities(struct parts *parts) {
    struct design *design = parts->design;
    for (const struct token *at = parts->first; at->kind != TOKEN_END; at++) {
        const struct token *name = at + 1 + 2 * vgk_token_is(at + 2, ".");
        if (!vgk_token_is(at, ":") || !vgk_token_is(name + 1, "generic port"))
            continue;
        const char *key = vgk_token_key(design, name);
        if (!vgk_map_get(&parts->foreign, key) &&
            (name > at + 1 || !vgk_map_get(&parts->declared, key)))
            vgk_token_append(design, at, name > at + 1 ? " entity " : " entity work.");
    }
}

static void declare_in(struct parts *parts, const struct unit *unit) {
    struct design *design = parts->design;
    EACH (instance, unit->instances) {
        if (instance->unit && instance->unit->source->language == LANGUAGE_VHDL)
            continue;
        const char *key = vgk_token_key(design, &instance->place);
        struct foreign *foreign = vgk_map_get(&parts->foreign, key);
        if (!foreign)
            vgk_map_put(&design->arena, &parts->foreign, key,
                        foreign = foreign_of(design, instance));
        declare(parts, instance, foreign);
    }
}

/* Scanning a primitive takes the design's list of tokens, so this file gets a list of its own. */
static void edit_instances(struct parts *parts, struct source *source) {
    parts->first = vgk_lex_vhdl(parts->design, source);
    parts->types = vgk_vhdl_types(parts->design);
    parts->design->tokens = (token_list){};
    EACH (unit, source->units) {
        if ((*unit)->used)
            declare_in(parts, *unit);
    }
    mark_entities(parts);
}

struct map vgk_vhdl_declare_parts(struct design *design) {
    struct parts parts = {.design = design};
    EACH (source, design->order) {
        if ((*source)->language == LANGUAGE_VHDL)
            list_components(&parts, *source);
    }
    EACH (source, design->order) {
        if ((*source)->language == LANGUAGE_VHDL)
            edit_instances(&parts, *source);
    }
    if (parts.count) {
        const char *text = vgk_arena_format(
            &design->arena,
            "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;\n"
            "package vgakit_parts is\n%send;\n",
            parts.package.items);
        vgk_vhdl_add(design, "the components", text);
    }
    return parts.foreign;
}
