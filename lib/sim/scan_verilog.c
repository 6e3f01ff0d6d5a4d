/* Finds the modules of a Verilog file, with their ports, nets and instances. */
#include "sim/design.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char net_types[] = "wire reg logic bit tri tri0 tri1 var signed unsigned";
static const char openers[] = "module macromodule interface package";
static const char closers[] = "endmodule endinterface endpackage";

/* Those that can stand where an instance has its module or its name. */
static const char keywords[] =
    "if else begin end case casex casez endcase for while repeat forever foreach do assign always "
    "always_ff always_comb always_latch initial final generate endgenerate default posedge negedge "
    "or and not nand nor xor xnor buf bufif0 bufif1 notif0 notif1 pullup pulldown unique priority "
    "assert assume cover property wait return inside modport endfunction endtask int integer";

struct scanner {
    struct design *design;
    struct unit *unit;
    struct map nets, instances; /* from a name to its index, plus 1 */
    const struct token *header; /* where it declares the ports, or nullptr */
    long open_blocks;
};

bool vgk_is_verilog_keyword(const struct token *token) {
    return vgk_token_is(token, keywords);
}

static bool is_name(const struct token *token) {
    return token->kind == TOKEN_NAME && *token->start != '$' && !vgk_is_verilog_keyword(token);
}

static size_t index_of(const struct map *map, const struct token *name) {
    const size_t *index = vgk_map_find(map, name->start, name->size);
    return index ? *index : SIZE_MAX;
}

static void remember(struct design *design, struct map *map, const char *name, size_t index) {
    size_t *kept = vgk_arena_new(&design->arena, sizeof *kept);
    *kept = index;
    vgk_map_put(&design->arena, map, name, kept);
}

struct unit *vgk_unit_new(struct design *design, enum unit_kind kind, const struct token *name) {
    struct unit *unit = vgk_arena_new(&design->arena, sizeof *unit);
    *unit = (struct unit){
        .name = vgk_token_text(design, name), .kind = kind, .source = name->source, .place = *name};
    PUSH(&design->arena, name->source->units, unit);
    return unit;
}

/* Reads [left:right]. A second range multiplies the width. */
static const struct token *read_range(const struct design *design, const struct token *at,
                                      struct vgk_signal *signal, bool first) {
    const struct token *end = vgk_token_skip(at), *colon = end - 1;
    for (const struct token *part = at + 1; part < end; part = vgk_token_skip(part))
        colon = vgk_is_symbol(part, ':') ? part : colon;
    double left = vgk_constant_value(at + 1, &design->constants);
    double right = vgk_constant_value(colon + 1, &design->constants);
    double width = (fabs(left - right) + 1) * signal->width;
    bool known = width <= 1 << 24 && fabs(right) <= 1 << 24;
    signal->width = known ? (int)width : 0;
    signal->right_index = known && first ? (int)right : 0;
    signal->ascending = known && first && left < right;
    return end;
}

/* Reads what stands before a declaration's names. Without any of it, the net stays as it is. */
static const struct token *read_type(const struct design *design, const struct token *at,
                                     struct net *net) {
    struct net typed = {.signal.width = 1, .direction = net->direction};
    const struct token *start = at;
    for (bool ranged = false;;) {
        if (vgk_token_is(at, PORT_DIRECTIONS)) {
            typed.direction = at->size == 6         ? DIRECTION_OUT
                              : at->start[2] == 'p' ? DIRECTION_IN
                                                    : DIRECTION_INOUT;
        } else if (vgk_token_is(at, net_types)) {
            typed.is_register |= vgk_token_is(at, "reg");
        } else if (vgk_is_symbol(at, '[')) {
            at = read_range(design, at, &typed.signal, !ranged) - 1;
            ranged = true;
        } else if (at->kind == TOKEN_NAME &&
                   (at[1].kind == TOKEN_NAME || vgk_token_is(at + 1, "::"))) {
            typed.signal.width = vgk_token_is(at, "int integer") ? 32 : 0;
        } else if (!vgk_token_is(at, "::")) {
            break;
        }
        at++;
    }
    if (at > start)
        *net = typed;
    return at;
}

static void declare(struct scanner *scanner, const struct token *name, struct net net) {
    struct design *design = scanner->design;
    struct unit *unit = scanner->unit;
    size_t index = index_of(&scanner->nets, name);
    net.uses = -1;
    if (index != SIZE_MAX)
        unit->nets.items[index].uses--;
    if (vgk_is_symbol(name + 1, '['))
        net.signal.width = -1;
    if (index == SIZE_MAX) {
        net.signal.name = vgk_token_text(design, name);
        remember(design, &scanner->nets, net.signal.name, unit->nets.count);
        PUSH(&design->arena, unit->nets, net);
    } else if (index < unit->port_count && scanner->header) {
        vgk_repair_second_declaration(design, scanner->header, name, &net);
    } else if (index < unit->port_count) {
        struct net *port = &unit->nets.items[index];
        if (port->direction && net.direction == port->direction)
            vgk_repair_drop_name(design, name);
        net.signal.name = port->signal.name;
        port->signal = net.signal.width != 1 ? net.signal : port->signal;
        port->direction = net.direction ? net.direction : port->direction;
        port->is_register |= net.is_register;
        /* Vendors' tools pass over a start value of an input. */
        if (port->direction == DIRECTION_IN && vgk_is_symbol(name + 1, '='))
            vgk_tokens_replace(design, name + 1, vgk_token_item_end(name) - 1, nullptr);
    }
}

/* Reads a declaration, or a header's list of ports, up to its end. */
static const struct token *read_nets(struct scanner *scanner, const struct token *at) {
    struct net net = {.signal.width = 1};
    for (;; at++) {
        at = read_type(scanner->design, at, &net);
        if (at->kind == TOKEN_NAME)
            declare(scanner, at, net);
        at = vgk_token_item_end(at);
        if (!vgk_is_symbol(at, ','))
            return at;
    }
}

static const struct token *read_parameters(struct design *design, struct unit *unit,
                                           const struct token *at) {
    for (;; at++) {
        const struct token *end = vgk_token_item_end(at);
        while (at < end && !vgk_is_symbol(at + 1, '='))
            at = vgk_token_skip(at);
        if (at < end && at->kind == TOKEN_NAME) {
            double *value = vgk_arena_new(&design->arena, sizeof *value);
            *value = vgk_constant_value(at + 2, &design->constants);
            const char *name = vgk_token_text(design, at);
            vgk_map_put(&design->arena, &design->constants, name, value);
            if (unit)
                vgk_map_put(&design->arena, &unit->parameters, name, value);
            if (unit && isnan(*value) && end > at + 2)
                PUSH(&design->arena, unit->open_defaults,
                     (struct open_default){name, vgk_tokens_text(design, at + 2, end), at[2],
                                           end[-1]});
        }
        at = end;
        if (!vgk_is_symbol(at, ','))
            return at;
    }
}

static void read_connections(struct design *design, const struct token *at,
                             struct instance *instance) {
    for (at++; !vgk_is_symbol(at, ')') && at->kind != TOKEN_END; at++) {
        struct connection connection = {};
        const struct token *value = at;
        if (vgk_is_symbol(at, '.')) {
            connection.port = vgk_token_text(design, at + 1);
            value = vgk_is_symbol(at + 2, '(') ? at + 3 : at + 1;
        }
        if (!vgk_token_is(value, ", )"))
            vgk_scan_term(design, value, &connection.term);
        PUSH(&design->arena, instance->connections, connection);
        at = vgk_token_item_end(at);
        if (!vgk_is_symbol(at, ','))
            break;
        if (connection.port)
            vgk_repair_list_end(design, at + 1);
    }
}

static struct override read_override(struct scanner *scanner, const struct token *at) {
    struct design *design = scanner->design;
    bool is_named = vgk_is_symbol(at, '.') && vgk_is_symbol(at + 2, '(');
    struct override override = {.name = is_named ? vgk_token_text(design, at + 1) : nullptr};
    at += is_named ? 3 : 0;
    const struct token *end = vgk_token_item_end(at);
    override.value = vgk_constant_value(at, &scanner->unit->parameters);
    if (end == at + 1 && at->kind == TOKEN_STRING && !memchr(at->start, '\\', at->size))
        override.string =
            vgk_arena_copy(&design->arena, at->start + 1, at->size - 1 - (at->size > 1));
    if (end == at + 2 && at->kind == TOKEN_NUMBER && at[1].kind == TOKEN_NUMBER && at->size <= 2)
        override.width = (int)strtol(at->start, nullptr, 10) % 65;
    for (; at < end; at++)
        override.has_names |= at->kind == TOKEN_NAME;
    return override;
}

static void read_overrides(struct scanner *scanner, const struct token *at,
                           struct instance *instance) {
    do {
        if (!vgk_is_symbol(++at, ')'))
            PUSH(&scanner->design->arena, instance->overrides, read_override(scanner, at));
        at = vgk_token_item_end(at);
    } while (vgk_is_symbol(at, ','));
    vgk_repair_list_end(scanner->design, at);
}

/* Returns the next token to look at, whether or not an instance starts here. */
static const struct token *read_instance(struct scanner *scanner, const struct token *module) {
    struct design *design = scanner->design;
    const struct token *at =
        vgk_is_symbol(module + 1, '#') ? vgk_token_skip(module + 2) : module + 1;
    const struct token *last_of_type = at - 1, *name = is_name(at) ? at++ : nullptr;
    if (name && vgk_is_symbol(at, '['))
        at = vgk_token_skip(at);
    if (!vgk_is_symbol(at, '(') || (!name && !vgk_token_is(module - 1, "; end endgenerate")))
        return at;
    struct instance instance = {.module = vgk_token_text(design, module),
                                .name = name ? vgk_token_text(design, name) : nullptr,
                                .place = *module,
                                .last_of_type = *last_of_type,
                                .is_generated = scanner->open_blocks > 0 ||
                                                vgk_token_is(module - 1, ") else :"),
                                .list = at->source == module->source ? at->start : nullptr};
    if (vgk_is_symbol(module + 1, '#') && vgk_is_symbol(module + 2, '('))
        read_overrides(scanner, module + 2, &instance);
    else if (vgk_is_symbol(module + 1, '#'))
        PUSH(&design->arena, instance.overrides, (struct override){.value = NAN});
    read_connections(design, at, &instance);
    if (name)
        remember(design, &scanner->instances, instance.name, scanner->unit->instances.count);
    PUSH(&design->arena, scanner->unit->instances, instance);
    return vgk_token_skip(at);
}

static const struct token *read_defparam(struct scanner *scanner, const struct token *at) {
    do {
        size_t index = index_of(&scanner->instances, ++at);
        if (index != SIZE_MAX && vgk_is_symbol(at + 1, '.'))
            PUSH(&scanner->design->arena, scanner->unit->instances.items[index].overrides,
                 (struct override){.name = vgk_token_text(scanner->design, at + 2), .value = NAN});
        at = vgk_token_item_end(at);
    } while (vgk_is_symbol(at, ','));
    return at;
}

/* Reads what starts with this name, and returns a later token. */
static const struct token *read_item(struct scanner *scanner, const struct token *at) {
    if (vgk_token_is(at, "parameter localparam"))
        return read_parameters(scanner->design, scanner->unit, at + 1);
    if (vgk_token_is(at, PORT_DIRECTIONS) || vgk_token_is(at, net_types))
        return read_nets(scanner, at);
    if (vgk_token_is(at, "function task"))
        return vgk_token_find(at, "endfunction endtask endmodule endpackage");
    if (vgk_token_is(at, "typedef import struct enum"))
        return vgk_token_find(at, ";");
    if (vgk_token_is(at, "defparam"))
        return read_defparam(scanner, at);
    scanner->open_blocks += vgk_token_is(at, "begin") - vgk_token_is(at, "end");
    if (vgk_token_is(at, "begin end") && vgk_is_symbol(at + 1, ':'))
        return at + 3;
    bool may_be_instance = at[1].kind == TOKEN_NAME || vgk_token_is(at + 1, "# (");
    return may_be_instance && is_name(at) && !vgk_token_is(at - 1, ". @ #")
               ? read_instance(scanner, at)
               : at + 1;
}

static const struct token *read_header(struct scanner *scanner, const struct token *at) {
    struct unit *unit = scanner->unit;
    const struct token *start = at;
    while (vgk_token_is(at, "import"))
        at = vgk_token_skip(vgk_token_find(at, ";"));
    if (vgk_is_symbol(at, '#') && vgk_is_symbol(at + 1, '('))
        at = vgk_repair_list_end(scanner->design,
                                 read_parameters(scanner->design, scanner->unit, at + 2));
    if (vgk_is_symbol(at, '('))
        at = vgk_repair_list_end(scanner->design, read_nets(scanner, at + 1));
    unit->port_count = unit->nets.count;
    scanner->header = unit->port_count && unit->nets.items[0].direction ? start : nullptr;
    return at;
}

static void count_uses(struct scanner *scanner, const struct token *at, const struct token *end) {
    struct unit *unit = scanner->unit;
    bool all = false;
    for (; at < end; at++) {
        size_t index = at->kind == TOKEN_NAME ? index_of(&scanner->nets, at) : SIZE_MAX;
        if (index != SIZE_MAX && !(vgk_is_symbol(at - 1, '.') && vgk_is_symbol(at + 1, '(')))
            unit->nets.items[index].uses++;
        if (at->kind == TOKEN_NAME && index == SIZE_MAX && at->source &&
            vgk_is_symbol(at + 1, '.') && at[2].kind == TOKEN_NAME && !vgk_is_symbol(at - 1, '.') &&
            index_of(&scanner->instances, at) == SIZE_MAX)
            PUSH(&scanner->design->arena, at->source->dotted_names,
                 (struct dotted_name){*at, at[2]});
        all |= vgk_is_symbol(at, '.') && vgk_is_symbol(at + 1, '*');
    }
    for (size_t i = 0; all && i < unit->nets.count; i++)
        unit->nets.items[i].uses++;
}

static const struct token *read_unit(struct design *design, const struct token *opener) {
    const struct token *name = opener + 1 + vgk_token_is(opener + 1, "automatic static");
    if (name->kind != TOKEN_NAME || !name->source)
        return name;
    enum unit_kind kind = vgk_token_is(opener, "package") ? UNIT_PACKAGE : UNIT_MODULE;
    struct scanner scanner = {.design = design, .unit = vgk_unit_new(design, kind, name)};
    const struct token *at = read_header(&scanner, name + 1);
    while (at->kind != TOKEN_END && !(at->kind == TOKEN_NAME && vgk_token_is(at, closers)))
        at = at->kind == TOKEN_NAME ? read_item(&scanner, at) : at + 1;
    count_uses(&scanner, name + 1, at);
    vgk_scan_uses(design, scanner.unit, name + 1, at);
    const struct token *last = vgk_is_symbol(at + 1, ':') ? at + 2 : at;
    if (opener->source == name->source && last->source == name->source) {
        scanner.unit->start = opener->start;
        scanner.unit->end = vgk_token_end(last);
    }
    return at;
}

/* In {FOLDER, "/ship.mem"} the last part is enough to find the file. */
static void read_string(struct design *design, const struct token *string) {
    const struct token *first = string, *last = string + 1;
    while (vgk_is_symbol(first - 1, ',') && first[-2].kind != TOKEN_END && string - first < 16)
        first -= 2;
    first--;
    if (!vgk_is_symbol(first, '{') || !vgk_is_symbol(last, '}') ||
        first->source != string->source || last->source != string->source ||
        first->start > last->start)
        first = last = string;
    vgk_scan_string(design, (struct file_name){*string, first->start, vgk_token_end(last)});
}

void vgk_scan_verilog(struct design *design, struct source *source) {
    vgk_preprocess(design, source);
    const struct token *first = design->tokens.items + TOKEN_MARGIN;
    for (const struct token *at = first; at->kind != TOKEN_END; at++) {
        if (at->kind == TOKEN_NAME && at[1].size == 2 && vgk_token_is(at + 1, "::"))
            PUSH(&design->arena, source->mentioned, vgk_token_text(design, at));
        if (at->kind == TOKEN_STRING)
            read_string(design, at);
    }
    for (const struct token *at = first; at->kind != TOKEN_END;) {
        if (vgk_token_is(at, openers))
            at = read_unit(design, at);
        else if (vgk_token_is(at, "parameter localparam"))
            at = read_parameters(design, nullptr, at + 1);
        else
            at++;
    }
}
