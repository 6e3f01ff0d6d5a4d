/* The modules of GHDL's netlist as Verilog. Ports, signals and instances keep their names. */
#include "hdl/names.h"
#include "sim/netlist.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct scope {
    const struct translation *job;
    struct arena *arena;
    const struct module *module;
    bool is_root;
    struct map taken;     /* names */
    const char *generics; /* how far this module has been followed in GHDL's Verilog */
    text_buffer head, body;
};

/* Verilog's keywords are all in lower case, and to VHDL a capital makes no difference. */
const char *vgk_verilog_name(struct arena *arena, const char *name) {
    char checked[VGK_NAME_BYTES];
    vgk_identifier(checked, name, nullptr);
    if (!isalpha((unsigned char)*name))
        return vgk_arena_format(arena, "N%s", name);
    return strcmp(checked, name) == 0
               ? name
               : vgk_arena_format(arena, "%c%s", toupper((unsigned char)*name), name + 1);
}

static const char *spelled(struct scope *scope, const struct foreign *foreign, const char *name) {
    struct token found = vgk_spelled_in(foreign ? foreign->text : "", name);
    return found.kind ? vgk_arena_copy(scope->arena, found.start, found.size)
                      : vgk_verilog_name(scope->arena, name);
}

static const char *port_name(struct scope *scope, const char *name) {
    return spelled(scope, scope->is_root ? &scope->job->root : nullptr, name);
}

/* No name in VHDL starts with an underscore. */
static const char *claim(struct scope *scope, const char *wanted) {
    const char *name = wanted ? vgk_verilog_name(scope->arena, wanted) : nullptr;
    if (!name || vgk_map_get(&scope->taken, name))
        name = vgk_arena_format(scope->arena, "_%zu", scope->taken.count);
    vgk_map_put(scope->arena, &scope->taken, name, scope);
    return name;
}

static const struct foreign *foreign_named(const struct translation *job, const char *name) {
    return vgk_map_get(job->foreign, vgk_arena_lower(&job->design->arena, name));
}

/* The root's ports keep the ranges that the entity gives them. */
static void write_port(struct scope *scope, const struct port *port) {
    struct vgk_signal signal = {port_name(scope, port->name), port->width, 0, false};
    EACH (net, scope->job->entity->nets) {
        if (scope->is_root && net->signal.width == port->width &&
            strcasecmp(net->signal.name, port->name) == 0)
            signal.right_index = net->signal.right_index, signal.ascending = net->signal.ascending;
    }
    vgk_map_put(scope->arena, &scope->taken, signal.name, scope);
    vgk_text_print(scope->arena, &scope->head, "%s\n  %s [%d:%d] %s",
                   port == scope->module->ports.items ? "" : ",",
                   port->is_output ? "output" : "input",
                   signal.right_index + (signal.ascending ? 1 - port->width : port->width - 1),
                   signal.right_index, signal.name);
}

/* Gates count bits from 0, so they get a wire of their own for each input. */
static void name_input(struct scope *scope, struct wire *wire) {
    if (!wire || wire->driver || !wire->name || *wire->name == '_')
        return;
    const char *port = port_name(scope, wire->name);
    wire->name = claim(scope, nullptr);
    vgk_text_print(scope->arena, &scope->head, "  wire [%d:0] %s = %s;\n",
                   wire->width ? wire->width - 1 : 0, wire->name, port);
}

static void name_wires(struct scope *scope) {
    EACH (gate, scope->module->gates) {
        EACH (output, (*gate)->outputs)
            output->wire->name = claim(scope, output->wire->name);
        EACH (input, (*gate)->inputs)
            name_input(scope, input->wire);
    }
    EACH (port, scope->module->ports)
        name_input(scope, port->driver);
}

static uint64_t bits_value(const char *digits, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 1 | (digits[i] == '1');
    return value;
}

/* GHDL writes a real, an integer and at times a string as its bits. */
static void write_generic(struct scope *scope, const char *type, const char *value) {
    size_t size = strcspn(value, *value == '"' ? "\n" : ")");
    const char *digits = value + strspn(value, "0123456789");
    size_t count = strncmp(digits, "'b", 2) == 0 ? strspn(digits += 2, "01") : 0;
    uint64_t bits = bits_value(digits, count);
    double real;
    memcpy(&real, &bits, sizeof real);
    while (*value == '"' && value[size - 1] != '"')
        size--;
    if (count && strstr(type, "real"))
        vgk_text_print(scope->arena, &scope->body, "%.17e", real);
    else if (count == 32 && strstr(type, "integer"))
        vgk_text_print(scope->arena, &scope->body, "%d", (int32_t)bits);
    else
        vgk_text_add(scope->arena, &scope->body, value, size);
}

/* Instances come in the same order in both of GHDL's outputs. */
static void write_generics(struct scope *scope, const struct gate *gate,
                           const struct foreign *foreign) {
    const struct module *component = nullptr;
    EACH (module, scope->job->netlist->modules)
        component = strcmp(module->name, gate->kind) == 0 ? module : component;
    if (!component || !component->generics.count)
        return;
    const char *at = strstr(scope->generics, vgk_arena_format(scope->arena, " %s #(", gate->kind));
    EACH (generic, component->generics) {
        const char *opening = vgk_arena_format(scope->arena, ".%s(", generic->name);
        if (!at || !(at = strstr(at, opening)))
            vgk_give_up(scope->arena, "write a module of that name, with no generics",
                        "%s: GHDL gave no value for the generic %s",
                        vgk_token_place(scope->job->design, &foreign->place), generic->name);
        vgk_text_print(scope->arena, &scope->body, "%s.%s(",
                       generic == component->generics.items ? "#(" : ",\n    ",
                       spelled(scope, foreign, generic->name));
        write_generic(scope, generic->type, at + strlen(opening));
        vgk_text_print(scope->arena, &scope->body, ")");
    }
    scope->generics = at;
    vgk_text_print(scope->arena, &scope->body, ") ");
}

static void write_connection(struct scope *scope, const struct foreign *foreign,
                             const struct pin *pin, bool first) {
    if (!pin->wire || !pin->port)
        return;
    pin->wire->is_named = true;
    vgk_text_print(scope->arena, &scope->body, "%s\n    .%s(%s)", first ? "" : ",",
                   spelled(scope, foreign, pin->port), pin->wire->name);
}

static void write_instance(struct scope *scope, const struct gate *gate) {
    const struct foreign *foreign = foreign_named(scope->job, gate->kind);
    if (foreign) {
        vgk_text_print(scope->arena, &scope->body, "  %s ", foreign->name);
        write_generics(scope, gate, foreign);
    } else {
        vgk_text_print(scope->arena, &scope->body, "  %s$%s ", scope->job->root.name, gate->kind);
    }
    vgk_text_print(scope->arena, &scope->body, "%s (", claim(scope, gate->label));
    bool first = true;
    EACH (pin, gate->outputs) {
        /* A stand-in makes only the clocks that are connected. */
        if (pin->wire->is_read || !foreign) {
            write_connection(scope, foreign, pin, first);
            first = false;
        }
    }
    EACH (pin, gate->inputs) {
        write_connection(scope, foreign, pin, first);
        first = first && !pin->wire;
    }
    vgk_text_print(scope->arena, &scope->body, ");\n");
}

static void write_module(struct scope *scope) {
    const struct module *module = scope->module;
    vgk_text_print(scope->arena, &scope->head, "module %s%s%s (", scope->job->root.name,
                   scope->is_root ? "" : "$", scope->is_root ? "" : module->name);
    EACH (port, module->ports)
        write_port(scope, port);
    vgk_text_print(scope->arena, &scope->head, "\n);\n");
    name_wires(scope);
    EACH (gate, module->gates) {
        if ((*gate)->label)
            write_instance(scope, *gate);
        else
            vgk_gate_write(scope->job->design, *gate, &scope->body);
    }
    EACH (port, module->ports) {
        if (port->driver)
            port->driver->is_named = true;
        if (port->is_output)
            vgk_text_print(scope->arena, &scope->body, "  assign %s = %s;\n",
                           port_name(scope, port->name), port->driver ? port->driver->name : "0");
    }
    EACH (gate, module->gates)
        vgk_gate_declare(scope->job->design, *gate, &scope->head);
    vgk_text_print(scope->arena, &scope->body, "endmodule\n\n");
}

const char *vgk_netlist_verilog(const struct translation *job) {
    struct arena *arena = &job->design->arena;
    text_buffer text = {};
    EACH (module, job->netlist->modules) {
        struct scope scope = {.job = job,
                              .arena = arena,
                              .module = module,
                              .is_root = module == job->netlist->modules.items};
        if (!scope.is_root && foreign_named(job, module->name))
            continue;
        const char *start =
            strstr(job->generics, vgk_arena_format(arena, "module %s\n", module->name));
        scope.generics = start ? start : "";
        write_module(&scope);
        vgk_text_add(arena, &text, scope.head.items, scope.head.count);
        vgk_text_add(arena, &text, scope.body.items, scope.body.count);
    }
    return text.items;
}
