/* Finds the design units of a VHDL file and what they instantiate. Ports are read only to choose
 * the top: the simulation takes them from GHDL's netlist. */
#include "sim/design.h"
#include <math.h>

const struct token *vgk_lex_vhdl(struct design *design, struct source *source) {
    return vgk_lex_all(design,
                       (struct lexer){source->text, source->text + source->size, source, true});
}

/* A width that hangs on a generic is taken as one that suits any color bus. */
static struct vgk_signal signal_of(const struct design *design, const struct token *type) {
    if (!vgk_token_is(type + 1, "("))
        return (struct vgk_signal){.width = 1};
    double left = vgk_constant_value(type + 2, &design->constants);
    double right = vgk_constant_value(type + 4, &design->constants);
    if (!vgk_token_is(type + 3, "to downto") || !(fabs(left) <= 1024 && fabs(right) <= 1024))
        return (struct vgk_signal){.width = 6};
    return (struct vgk_signal){nullptr, (int)fabs(left - right) + 1, (int)right, left < right};
}

static const struct token *read_ports(struct design *design, struct unit *unit,
                                      const struct token *at) {
    do {
        const struct token *first = ++at;
        while (at->kind == TOKEN_NAME || vgk_token_is(at, ","))
            at++;
        const struct token *mode = at + 1;
        struct net port = {.direction = vgk_token_is(mode, "out buffer") ? DIRECTION_OUT
                                        : vgk_token_is(mode, "inout")    ? DIRECTION_INOUT
                                                                         : DIRECTION_IN};
        port.signal = signal_of(design, mode + vgk_token_is(mode, "in out inout buffer"));
        for (const struct token *name = first; name < at; name += 2) {
            port.signal.name = vgk_token_text(design, name);
            PUSH(&design->arena, unit->nets, port);
        }
        at = vgk_token_item_end(at);
    } while (vgk_token_is(at, ";"));
    unit->port_count = unit->nets.count;
    return at;
}

static const struct token *read_entity(struct design *design, const struct token *name) {
    struct unit *unit = vgk_unit_new(design, UNIT_MODULE, name);
    const struct token *at = name + 2;
    if (vgk_token_is(at, "generic"))
        at = vgk_token_skip(vgk_token_skip(at + 1));
    return vgk_token_is(at, "port") ? read_ports(design, unit, at + 1) : at;
}

/* label : [component | entity] [library.]name [(architecture)] generic map | port map */
static void read_instance(struct design *design, struct unit *body, const struct token *label) {
    const struct token *name = label + 2 + vgk_token_is(label + 2, "component entity");
    while (name->kind == TOKEN_NAME && vgk_token_is(name + 1, "."))
        name += 2;
    const struct token *map = name + (vgk_token_is(name + 1, "(") ? 4 : 1);
    if (name->kind == TOKEN_NAME && vgk_token_is(map, "generic port"))
        PUSH(&design->arena, body->instances,
             (struct instance){.module = vgk_token_text(design, name),
                               .name = vgk_token_text(design, label),
                               .place = *name,
                               .position = (size_t)(name - design->tokens.items) - TOKEN_MARGIN});
}

/* Returns the body that the following instances belong to. */
static struct unit *read_name(struct design *design, const struct token *at, struct unit *body) {
    if (vgk_token_is(at + 1, ":") && body) {
        read_instance(design, body, at);
    } else if (vgk_token_is(at + 1, ".") && !vgk_token_is(at, "ieee std") &&
               (vgk_token_is(at, "work") || vgk_token_is(at - 1, "use entity"))) {
        PUSH(&design->arena, at->source->mentioned, vgk_token_text(design, at + 2));
    } else if (vgk_token_is(at, "architecture") && vgk_token_is(at + 2, "of") && at[3].source) {
        return vgk_unit_new(design, UNIT_BODY, at + 3);
    } else if (vgk_token_is(at, "package") && !vgk_token_is(at - 1, "end") && at[2].source) {
        bool is_body = vgk_token_is(at + 1, "body");
        vgk_unit_new(design, is_body ? UNIT_BODY : UNIT_PACKAGE, at + 1 + is_body);
    }
    return body;
}

void vgk_scan_vhdl(struct design *design, struct source *source) {
    vgk_scan_enter(design, source);
    struct unit *body = nullptr;
    for (const struct token *at = vgk_lex_vhdl(design, source); at->kind != TOKEN_END;) {
        if (at->kind == TOKEN_STRING)
            vgk_scan_string(design, (struct file_name){*at, at->start, vgk_token_end(at)});
        if (at->kind == TOKEN_NAME)
            body = read_name(design, at, body);
        bool entity = vgk_token_is(at, "entity") && vgk_token_is(at + 2, "is");
        at = entity ? read_entity(design, at + 1) : at + 1;
    }
}
