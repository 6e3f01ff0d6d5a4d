/* Edits to ports in the copies of VHDL files, where vendors' tools do what GHDL does not. */
#include "sim/vhdl.h"

/* Vendors' tools let a part of a port be open. Each such part gets a signal of its own. */
static void connect_open_parts(struct design *design, const struct token *at) {
    const struct token *architecture = nullptr;
    for (size_t count = 0; at->kind != TOKEN_END; at++) {
        if (vgk_vhdl_architecture(at))
            architecture = vgk_vhdl_architecture(at);
        if (!architecture || !vgk_token_is(at, "(") || at[-1].kind != TOKEN_NAME ||
            !vgk_token_is(at - 2, "( ,"))
            continue;
        const struct token *arrow = vgk_token_skip(at);
        if (!vgk_token_is(arrow, "=>") || !vgk_token_is(arrow + 1, "open"))
            continue;
        const char *name = vgk_arena_format(&design->arena, "vgakit_open_%zu", count++);
        bool is_slice = !vgk_token_is(vgk_token_find(at + 1, "to downto )"), ")");
        const char *range = is_slice ? vgk_tokens_text(design, at, arrow) : "";
        vgk_tokens_replace(design, arrow + 1, arrow + 1, name);
        vgk_token_append(design, architecture,
                         vgk_arena_format(&design->arena, " signal %s : std_logic%s%s;", name,
                                          is_slice ? "_vector" : "", range));
    }
}

static const char *port_key(struct design *design, const struct token *entity,
                            const struct token *port) {
    return vgk_arena_format(&design->arena, "%s.%s", vgk_token_key(design, entity),
                            vgk_token_key(design, port));
}

/* What each architecture assigns, or connects to an instance. */
static void list_driven(struct design *design, const struct token *at) {
    const struct token *entity = nullptr;
    for (const struct token *map_end = at; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "architecture") && vgk_token_is(at + 2, "of"))
            entity = at + 3;
        if (vgk_token_is(at, "port") && vgk_token_is(at + 1, "map"))
            map_end = vgk_token_skip(at + 2);
        if (!entity || at->kind != TOKEN_NAME)
            continue;
        bool indexed = vgk_token_is(at + 1, "( .") &&
                       vgk_token_is(at - 1, "; begin then else => loop generate select");
        if (at < map_end || indexed || vgk_token_is(at + 1, "<="))
            vgk_map_put(&design->arena, &design->driven, port_key(design, entity, at), design);
    }
}

/* An inout port mostly stands for an output that is read back, and GHDL loses it on the way through
 * a component. It becomes a buffer, or an input where nothing drives it. */
static void direct_inout_ports(struct design *design, const struct token *at) {
    const struct token *entity = nullptr;
    for (const struct token *list_end = at; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "entity component") && !vgk_token_is(at - 1, "end"))
            entity = at + 1;
        if (vgk_token_is(at, "port") && vgk_token_is(at + 1, "("))
            list_end = vgk_token_skip(at + 1);
        if (at >= list_end || !entity || !vgk_token_is(at, "inout"))
            continue;
        const struct unit *unit = vgk_units_named(design, vgk_token_text(design, entity));
        bool driven = !unit || unit->source->language != LANGUAGE_VHDL;
        EACH_DECLARED (name, at - 1)
            driven = driven || vgk_map_get(&design->driven, port_key(design, entity, name));
        vgk_tokens_replace(design, at, at, driven ? "buffer" : "in");
    }
}

static bool opens_entity(const struct token *at) {
    return vgk_token_is(at, "entity") && vgk_token_is(at + 2, "is");
}

static void assign_if_unused(struct design *design, const struct token *architecture,
                             const struct token *port, const struct token *value) {
    const char *name = vgk_token_text(design, port);
    for (const struct token *at = architecture; at->kind != TOKEN_END && !opens_entity(at); at++) {
        if (vgk_token_is(at, name))
            return;
    }
    const char *text = vgk_tokens_text(design, value, vgk_token_item_end(value));
    vgk_token_append(design, vgk_vhdl_statements(architecture),
                     vgk_arena_format(&design->arena, " %s <= %s;", name, text));
}

/* GHDL forgets the start value of an output that nothing assigns, such as a DAC's blanking pin. */
static void keep_output_defaults(struct design *design, const struct token *at) {
    for (const struct token *entity = nullptr; at->kind != TOKEN_END; at++) {
        entity = opens_entity(at) ? at : entity;
        if (!entity || !vgk_token_is(at, "architecture") || !vgk_token_is(at + 2, "of") ||
            !vgk_token_is(at + 3, vgk_token_text(design, entity + 1)))
            continue;
        for (const struct token *colon = entity; colon < at && !vgk_token_is(colon, "end");
             colon++) {
            if (!vgk_token_is(colon, ":") || !vgk_token_is(colon + 1, "out buffer"))
                continue;
            const struct token *value = vgk_vhdl_value(colon);
            if (!value)
                continue;
            EACH_DECLARED (name, colon)
                assign_if_unused(design, at, name, value);
        }
    }
}

void vgk_vhdl_edit_ports(struct design *design) {
    vgk_vhdl_each(design, connect_open_parts);
    vgk_vhdl_each(design, keep_output_defaults);
    vgk_vhdl_each(design, list_driven);
    vgk_vhdl_each(design, direct_inout_ports);
}
