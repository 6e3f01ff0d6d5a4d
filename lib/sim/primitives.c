/* Vendors' primitives. Each part of the template file opens with "//: ROLE: NAMES". */
#include "sim/design.h"
#include <string.h>
#include <strings.h>

static const char primitives_v_in[] = {
#embed "templates/primitives.v.in" suffix(, 0)
};

struct part {
    const char *role, *names, *text, *end;
};

/* Where the names have it, whatever its letter case, or nullptr. */
static const char *listed(const char *names, const char *module) {
    size_t size = strlen(module);
    for (const char *at = names; *at == ' '; at += 1 + strcspn(at + 1, " \n")) {
        if (strncasecmp(at + 1, module, size) == 0 && at[1 + size] <= ' ')
            return at + 1;
    }
    return nullptr;
}

static bool find_part(const char *module, struct part *part) {
    for (const char *at = strstr(primitives_v_in, "\n//: "); at; at = part->end) {
        part->role = at + strlen("\n//: ");
        part->names = strchr(part->role, ':') + 1;
        part->text = strchr(part->names, '\n');
        part->end = strstr(part->text, "\n//: ");
        if (listed(part->names, module))
            return true;
    }
    return false;
}

bool vgk_primitive_is_known(const char *module) {
    return find_part(module, &(struct part){});
}

/* Whether the part has a port of that direction and name. With no name, whether it has any. */
static bool has_port(const struct part *part, const char *direction, const char *name) {
    struct lexer lexer = {part->text, strchr(part->text, ';'), nullptr, false};
    bool in_list = false;
    for (struct token token; (token = vgk_lex(&lexer)).kind != TOKEN_END;) {
        if (vgk_token_is(&token, PORT_DIRECTIONS))
            in_list = vgk_token_is(&token, direction);
        token.vhdl = true;
        if (in_list && (!name || vgk_token_is(&token, name)))
            return true;
    }
    return false;
}

bool vgk_primitive_has_ports(const char *module, name_list ports) {
    struct part part = {};
    if (!find_part(module, &part))
        return false;
    bool has_input = !has_port(&part, "input", nullptr), has_output = false;
    EACH (port, ports) {
        has_input |= has_port(&part, "input inout", *port);
        has_output |= has_port(&part, "output inout", *port);
    }
    return has_input && has_output;
}

bool vgk_primitive_fits(struct design *design, const struct instance *instance) {
    name_list ports = {};
    EACH (connection, instance->connections) {
        if (connection->port)
            PUSH(&design->arena, ports, connection->port);
    }
    return vgk_primitive_has_ports(instance->module, ports);
}

const char *vgk_primitive_spelling(struct design *design, const char *module) {
    struct part part = {};
    return find_part(module, &part)
               ? vgk_arena_copy(&design->arena, listed(part.names, module), strlen(module))
               : nullptr;
}

const char *vgk_primitive_text(struct design *design, const char *module) {
    struct part part = {};
    if (!find_part(module, &part))
        return nullptr;
    if (part.role[0] != '-')
        vgk_design_note(design, "%s is replaced by %.*s", module, (int)(part.names - 1 - part.role),
                        part.role);
    size_t size = part.end ? (size_t)(part.end - part.text) : strlen(part.text);
    return vgk_stand_in_fill(design, module, vgk_arena_copy(&design->arena, part.text, size),
                             nullptr);
}
