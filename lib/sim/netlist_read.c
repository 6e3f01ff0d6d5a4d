/* Reads GHDL's raw netlist. A gate's inputs stand on lines of their own:
 *
 *     module {m100} \top
 *       input \a[3:0];
 *       output \q[3:0];
 *       %1:$o{n3w4} := $not{i2} (
 *         .$i{p5}: \a{n1w4})
 *       \q := %1:$o{n3w4}
 */
#include "sim/netlist.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct reader {
    struct arena *arena;
    struct netlist netlist;
    struct module *module;
    struct gate *gate;
};

static bool skip(const char **at, const char *start) {
    bool found = strncmp(*at, start, strlen(start)) == 0;
    *at += found ? strlen(start) : 0;
    return found;
}

/* Keeps the letters and digits of a name such as \row.%1.\cell, with one underscore between. */
static char *plain_name(struct reader *reader, const char *at, const char *stops) {
    char *name = vgk_arena_copy(reader->arena, at, strcspn(at, stops)), *to = name;
    bool parted = false;
    for (const char *from = name; *from; from++) {
        bool kept = isalnum((unsigned char)*from);
        if (kept && parted && to > name)
            *to++ = '_';
        if (kept)
            *to++ = *from;
        parted = !kept;
    }
    *to = '\0';
    return name;
}

/* The first wire in such as `\a{n1w4}`. */
static struct wire *read_wire(struct reader *reader, const char *at) {
    const char *number = strstr(at, "{n");
    size_t size = number ? strcspn(number, "w") : 0;
    if (!number || !number[size])
        return nullptr;
    struct wire *wire = vgk_map_find(&reader->netlist.wires, number, size);
    if (wire)
        return wire;
    wire = vgk_arena_new(reader->arena, sizeof *wire);
    wire->width = (int)(strtoul(number + size + 1, nullptr, 10) & INT32_MAX);
    if (at[strcspn(at, ":{")] == '{')
        wire->name = plain_name(reader, at, "{");
    vgk_map_put(reader->arena, &reader->netlist.wires, vgk_arena_copy(reader->arena, number, size),
                wire);
    return wire;
}

static struct wire *read_operand(struct reader *reader, const char *at) {
    struct wire *wire = read_wire(reader, at);
    if (wire)
        wire->is_read = true;
    return wire;
}

static void read_port(struct reader *reader, const char *at, bool is_output) {
    const char *range = strrchr(at, '[');
    bool ranged = range && (isdigit((unsigned char)range[1]) || range[1] == '?');
    const char *name =
        vgk_arena_copy(reader->arena, at, ranged ? (size_t)(range - at) : strlen(at));
    struct port port = {.name = plain_name(reader, name, ";"), .width = 1, .is_output = is_output};
    if (ranged)
        port.width += (int)(strtoul(range + 1, nullptr, 10) & INT32_MAX >> 1);
    PUSH(reader->arena, reader->module->ports, port);
}

static void read_outputs(struct reader *reader, const char *list) {
    struct gate *gate = reader->gate;
    for (const char *at = list; at && strchr(at, ':'); at = strstr(at + 1, ", ")) {
        struct pin pin = {plain_name(reader, strchr(at, ':'), "{"), read_wire(reader, at)};
        if (!pin.wire)
            return;
        pin.wire->driver = gate;
        PUSH(reader->arena, gate->outputs, pin);
    }
    if (gate->outputs.count && vgk_gate_is(gate, "signal isignal") && *list == '\\')
        gate->outputs.items[0].wire->name = plain_name(reader, list, ":");
}

static void read_numbers(struct reader *reader, const char *at) {
    for (at = strstr(at, " #("); at; at = strchr(at + 1, ',')) {
        at += strspn(at, " #(,");
        at += *at == '$' ? strcspn(at, "=") : 0;
        at += *at == '=';
        PUSH(reader->arena, reader->gate->numbers, (uint32_t)strtoul(at, nullptr, 10));
        at--;
    }
}

/* Small constants and slices have short forms: 4'uh3 and \a{n1w4}[2:1]. */
static void read_gate(struct reader *reader, const char *outputs, const char *at) {
    struct arena *arena = reader->arena;
    struct gate *gate = reader->gate = vgk_arena_new(arena, sizeof *gate);
    const char *slice = strstr(at, "}["), *digits = strstr(at, "'uh");
    if (isdigit((unsigned char)*at) && digits) {
        gate->kind = "const_UB32";
        PUSH(arena, gate->numbers, (uint32_t)strtoul(digits + 3, nullptr, 16));
    } else if (slice) {
        gate->kind = "extract";
        PUSH(arena, gate->inputs, (struct pin){nullptr, read_operand(reader, at)});
        const char *low = strchr(slice, ':') ? strchr(slice, ':') + 1 : slice + 2;
        PUSH(arena, gate->numbers, (uint32_t)strtoul(low, nullptr, 10));
    } else {
        gate->kind = plain_name(reader, at, "{");
        gate->label = *at == '$' ? nullptr : plain_name(reader, outputs, ":");
        read_numbers(reader, at);
    }
    const char *mark = strstr(at, START_MARK);
    gate->start_bits = mark && (mark = strstr(mark, "=\"")) ? mark + 2 : nullptr;
    read_outputs(reader, outputs);
    /* What drives nothing cannot change the picture. */
    if (gate->outputs.count)
        PUSH(arena, reader->module->gates, gate);
}

static void read_input(struct reader *reader, const char *at) {
    const char *value = *at == '.' ? strstr(at, ": ") : nullptr;
    struct pin pin = {value ? plain_name(reader, at, "{") : nullptr,
                      read_operand(reader, value ? value + 2 : at)};
    PUSH(reader->arena, reader->gate->inputs, pin);
}

static void read_statement(struct reader *reader, char *line) {
    char *equals = strstr(line, " := ");
    const char *value = equals ? equals + strlen(" := ") : line;
    if (equals)
        *equals = '\0';
    if (!equals || strstr(line, "{n")) {
        read_gate(reader, equals ? line : "", value);
        return;
    }
    const char *name = plain_name(reader, line, "");
    EACH (port, reader->module->ports) {
        if (port->is_output && strcmp(port->name, name) == 0)
            port->driver = read_operand(reader, value);
    }
}

static void read_line(struct reader *reader, char *line) {
    const char *at = line;
    if (skip(&at, "  module ") && strchr(at, ' ')) {
        PUSH(reader->arena, reader->netlist.modules,
             (struct module){.name = plain_name(reader, strchr(at, ' '), "")});
        reader->module = &reader->netlist.modules.items[reader->netlist.modules.count - 1];
        reader->gate = nullptr;
    } else if (!reader->module || !skip(&at, "    ")) {
        return;
    } else if (*at == ' ') {
        if (reader->gate)
            read_input(reader, at + strspn(at, " "));
    } else if (skip(&at, "input ") || skip(&at, "output ")) {
        read_port(reader, at, line[4] == 'o');
    } else if (skip(&at, "parameter ")) {
        struct generic generic = {plain_name(reader, at, ":"), at + strcspn(at, ":")};
        PUSH(reader->arena, reader->module->generics, generic);
    } else {
        read_statement(reader, line + (at - line));
    }
}

struct netlist vgk_netlist_read(struct arena *arena, const char *text) {
    struct reader reader = {.arena = arena};
    char *copy = vgk_arena_copy(arena, text, strlen(text));
    for (char *rest, *line = strtok_r(copy, "\n", &rest); line;
         line = strtok_r(nullptr, "\n", &rest))
        read_line(&reader, line);
    EACH (module, reader.netlist.modules) {
        vgk_netlist_fold(arena, module);
        vgk_netlist_clock_arrays(arena, module);
    }
    return reader.netlist;
}
