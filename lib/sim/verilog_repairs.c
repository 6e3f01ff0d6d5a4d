/* Edits the copies of Verilog files, where vendors' tools take what the simulators do not. */
#include "sim/design.h"
#include <math.h>
#include <string.h>

/* As `logic`, the ports that share a direction take either kind of assignment. */
static void make_port_variable(struct design *design, const struct token *header,
                               const char *port) {
    const struct token *direction = nullptr;
    for (const struct token *at = header; at->kind != TOKEN_END && !vgk_token_is(at, port); at++)
        direction = vgk_token_is(at, PORT_DIRECTIONS) ? at : direction;
    if (direction && vgk_token_is(direction, "output") &&
        !vgk_token_is(direction + 1, "wire reg logic"))
        vgk_token_append(design, direction, " logic");
}

/* `module m(output q); reg q = 1;` is illegal, but vendors' tools take it. The second declaration
 * gets another name, and hands its start value or its expression to the port. */
void vgk_repair_second_declaration(struct design *design, const struct token *header,
                                   const struct token *name, const struct net *net) {
    const char *port = vgk_token_text(design, name);
    const struct token *end = name;
    while (end->kind != TOKEN_END && !vgk_is_symbol(end, ';') && end - name < 4096)
        end++;
    if (!vgk_is_symbol(end, ';') || *port == '\\')
        return;
    vgk_tokens_replace(design, name, name,
                       vgk_arena_format(&design->arena, "%s_declared_again", port));
    if (net->is_register)
        make_port_variable(design, header, port);
    if (!vgk_is_symbol(name + 1, '='))
        return;
    const char *text = vgk_arena_format(&design->arena, " %s %s = %s_declared_again;",
                                        net->is_register ? "initial" : "assign", port, port);
    vgk_token_append(design, end, text);
}

/* Drops a name from its declaration, and the declaration with its last name. */
void vgk_repair_drop_name(struct design *design, const struct token *name) {
    const struct token *first = name, *last = name + 1;
    if (vgk_is_symbol(name - 1, ','))
        first = name - 1, last = name;
    while (vgk_is_symbol(last, ';') && first->kind != TOKEN_END &&
           !vgk_token_is(first, PORT_DIRECTIONS))
        first--;
    vgk_tokens_replace(design, first, last, nullptr);
}

/* Yosys takes a comma after a list's last item. */
const struct token *vgk_repair_list_end(struct design *design, const struct token *closing) {
    if (vgk_is_symbol(closing, ')') && vgk_is_symbol(closing - 1, ','))
        vgk_tokens_replace(design, closing - 1, closing - 1, nullptr);
    return closing + (closing->kind != TOKEN_END);
}

void vgk_repair_dotted_names(struct design *design) {
    EACH (source, design->entered) {
        EACH (dotted, (*source)->dotted_names) {
            const struct unit *unit =
                vgk_module_near(design, *source, vgk_token_text(design, &dotted->scope));
            const double *value =
                unit ? vgk_map_find(&unit->parameters, dotted->name.start, dotted->name.size)
                     : nullptr;
            if (value && fabs(*value) <= INT32_MAX && !unit->is_overridden)
                vgk_tokens_replace(design, &dotted->scope, &dotted->name,
                                   vgk_arena_format(&design->arena, "(%.0f)", *value));
        }
    }
}

static void repair_module_name(struct design *design, const struct instance *instance) {
    if (!instance->unit || strcmp(instance->unit->name, instance->module) == 0)
        return;
    bool is_variant = instance->unit->source->is_netlist;
    vgk_tokens_replace(design, &instance->place,
                       is_variant ? &instance->last_of_type : &instance->place,
                       vgk_arena_format(&design->arena, "%s ", instance->unit->name));
    if (!is_variant)
        vgk_design_note(design, "%s: there is no module %s, so %s is used",
                        vgk_token_place(design, &instance->place), instance->module,
                        instance->unit->name);
}

void vgk_repair_module_names(struct design *design) {
    EACH (source, design->entered) {
        EACH (unit, (*source)->units) {
            EACH (instance, (*unit)->instances)
                repair_module_name(design, instance);
        }
    }
}

static bool overrides(const struct instance *instance, const char *parameter) {
    EACH (override, instance->overrides) {
        if (override->name && strcmp(override->name, parameter) == 0)
            return true;
    }
    return false;
}

static bool is_always_overridden(const struct design *design, const struct unit *module,
                                 const char *parameter) {
    EACH (source, design->entered) {
        EACH (unit, (*source)->units) {
            EACH (instance, (*unit)->instances) {
                if (instance->unit == module && !overrides(instance, parameter))
                    return false;
            }
        }
    }
    return module->is_overridden;
}

/* Verilator names what it cannot find in quotes. */
static bool names_unknown(struct design *design, const char *text, const char *log) {
    struct lexer lexer = {text, text + strlen(text), nullptr, false};
    for (struct token name; (name = vgk_lex(&lexer)).kind != TOKEN_END;) {
        if (name.kind == TOKEN_NAME &&
            strstr(log, vgk_arena_format(&design->arena, "find definition of variable: '%s'",
                                         vgk_token_text(design, &name))))
            return true;
    }
    return false;
}

static bool repair_defaults_of(struct design *design, struct unit *unit, const char *log) {
    bool any = false;
    EACH (open, unit->open_defaults) {
        if (!names_unknown(design, open->text, log) ||
            !is_always_overridden(design, unit, open->name))
            continue;
        vgk_tokens_replace(design, &open->first, &open->last, "0");
        open->text = "";
        any = true;
    }
    return any;
}

/* Vendors' tools never look at a default that every instance overrides. */
bool vgk_repair_unused_defaults(struct design *design, const char *log) {
    bool any = false;
    EACH (source, design->entered) {
        EACH (unit, (*source)->units)
            any |= repair_defaults_of(design, *unit, log);
    }
    return any;
}
