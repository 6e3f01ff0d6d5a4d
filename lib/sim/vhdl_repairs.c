/* Works around what some releases of GHDL refuse or get wrong, once a run has shown the need. */
#include "sim/vhdl.h"
#include <string.h>

/* Each signal in a chain of start values could double the text. */
enum { MAX_START_BYTES = 4096 };

static void list_connected(struct design *design, const struct token *at, struct map *connected) {
    for (const struct token *end = at; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "port") && vgk_token_is(at + 1, "map"))
            end = vgk_token_skip(at + 2);
        if (at < end && at->kind == TOKEN_NAME)
            vgk_map_put(&design->arena, connected, vgk_token_key(design, at), design);
    }
}

/* GHDL wants a port to have just the range of the signal on it. */
static void drop_port_ranges(struct design *design, const struct token *at) {
    struct map connected = {};
    list_connected(design, at, &connected);
    for (bool is_wanted = false; at->kind != TOKEN_END; at++) {
        const struct token *type = vgk_vhdl_type(at);
        if (vgk_token_is(at - 1, "signal ,"))
            is_wanted = is_wanted || vgk_map_get(&connected, vgk_token_key(design, at));
        else if (!vgk_token_is(at, ", :"))
            is_wanted = false;
        if (!vgk_token_is(at, ":") || !vgk_token_is(type, "integer natural positive") ||
            !(is_wanted || type > at + 1))
            continue;
        const struct token *end = vgk_token_find(type, "; ) :=");
        if (end > type + 1 || !vgk_token_is(type, "integer"))
            vgk_tokens_replace(design, type, end - 1,
                               vgk_token_is(end, ":=") || type > at + 1 ? "integer"
                                                                        : "integer := 0");
    }
}

static void repair_ranges(struct design *design) {
    vgk_vhdl_each(design, drop_port_ranges);
    vgk_design_note(design, "integers on ports have 32 bits, since their ranges do not match");
}

/* GHDL's search for memories fails on such as a sprite of 3 by 5. Arrays then stay long vectors. */
static void repair_crash(struct design *design) {
    design->has_flat_memories = true;
}

/* The value's text, with each signal in it replaced by its own start value. */
static char *put_in_starts(struct design *design, const struct token *value,
                           const struct map *starts) {
    const struct token *end = vgk_token_item_end(value), *copied = value;
    text_buffer text = {};
    for (const struct token *at = value; at < end; at++) {
        const char *start = vgk_map_get(starts, vgk_token_key(design, at));
        if (!start || !*start || vgk_token_is(at - 1, ". '") || vgk_token_is(at + 1, ". ' ( =>"))
            continue;
        if (end > value + 1)
            start = vgk_arena_format(&design->arena, "(%s)", start);
        vgk_tokens_replace(design, at, at, start);
        vgk_text_print(&design->arena, &text, "%s %s ",
                       copied < at ? vgk_tokens_text(design, copied, at) : "", start);
        copied = at + 1;
    }
    return vgk_arena_format(&design->arena, "%s%s", vgk_text_of(text),
                            copied < end ? vgk_tokens_text(design, copied, end) : "");
}

/* A signal, or a process's variable, whose start value names a signal gets that one's start value.
 * A name that is declared again stops standing for the signal. */
static void copy_start_values(struct design *design, const struct token *at) {
    struct map starts = {};
    for (bool in_process = false; at->kind != TOKEN_END; at++) {
        if (vgk_vhdl_architecture(at))
            starts = (struct map){};
        if (vgk_token_is(at, "process begin function procedure"))
            in_process = vgk_token_is(at, "process") && !vgk_token_is(at - 1, "end");
        if (!vgk_token_is(at, "signal variable constant") ||
            !vgk_token_is(at - 1, "; is ) process"))
            continue;
        bool is_signal = vgk_token_is(at, "signal");
        const struct token *value = is_signal || in_process ? vgk_vhdl_value(at) : nullptr;
        char *start = value ? put_in_starts(design, value, &starts) : nullptr;
        bool is_kept = is_signal && start && strlen(start) < MAX_START_BYTES;
        EACH_DECLARED (name, vgk_token_find(at, ": :="))
            vgk_map_put(&design->arena, &starts, vgk_token_key(design, name),
                        is_kept ? start : vgk_arena_copy(&design->arena, "", 0));
    }
}

static void repair_start_values(struct design *design) {
    vgk_vhdl_each(design, copy_start_values);
}

static void repair_choices(struct design *design) {
    vgk_vhdl_each(design, vgk_vhdl_write_choices_as_tests);
}

bool vgk_vhdl_repair(struct design *design, const char *log) {
    static const struct {
        const char *complaint, *other;
        void (*repair)(struct design *design);
    } repairs[] = {
        {"IIR_PREDEFINED_IEEE_NUMERIC_STD_", nullptr, vgk_vhdl_add_division},
        {"is different from formal range", "bounds or direction of actual", repair_ranges},
        {"IIR_PREDEFINED_ARRAY_LESS_EQUAL", nullptr, vgk_vhdl_add_less_or_equal},
        {"non-constant exponentiation", nullptr, vgk_vhdl_add_squares},
        {"choice must be locally static", "choice is not locally static", repair_choices},
        {"signals cannot be used in default value", "cannot use signal value during elaboration",
         repair_start_values},
        {"\" is overloaded", nullptr, vgk_vhdl_qualify_sums},
        {"static choice for an aggregate", "choice exclude others", vgk_vhdl_rewrite_aggregates},
        {"(due to conflicts)", nullptr, vgk_vhdl_choose_number_types},
        {"GHDL Bug occurred", nullptr, repair_crash},
    };
    unsigned before = design->repairs;
    for (size_t i = 0; i < VGK_COUNT(repairs); i++) {
        bool asked = strstr(log, repairs[i].complaint) ||
                     (repairs[i].other && strstr(log, repairs[i].other));
        if (asked && !(design->repairs >> i & 1)) {
            design->repairs |= 1u << i;
            repairs[i].repair(design);
        }
    }
    return design->repairs != before;
}

/* GHDL 5 gives the words of such a ROM in the wrong order. */
bool vgk_vhdl_keep_rom_order(struct design *design, const struct netlist *netlist) {
    bool was_flat = design->has_flat_memories;
    EACH (module, netlist->modules) {
        EACH (gate, module->gates) {
            const struct gate *signal =
                vgk_gate_is(*gate, "memory_init") ? vgk_gate_source(*gate, 1) : nullptr;
            design->has_flat_memories |= vgk_gate_is(signal, "signal") ||
                                         (vgk_gate_is(signal, "isignal") &&
                                          vgk_gate_is(vgk_gate_source(signal, 0), CONSTANT_GATES) &&
                                          vgk_gate_source(signal, 0) != vgk_gate_source(signal, 1));
        }
    }
    return design->has_flat_memories != was_flat;
}

static bool add_readers(struct design *design, const struct token *at, const struct map *signals) {
    bool any = false;
    for (bool declaring = false; at->kind != TOKEN_END; at = vgk_token_skip(at)) {
        declaring = vgk_token_is(at, "signal") || (declaring && !vgk_token_is(at, ": ; is"));
        const char *name = declaring ? vgk_token_text(design, at) : "";
        if (!declaring || !vgk_map_get(signals, vgk_arena_lower(&design->arena, name)))
            continue;
        vgk_token_append(design, vgk_vhdl_statements(at),
                         vgk_arena_format(&design->arena,
                                          " process (%s) variable vgakit : boolean; "
                                          "begin vgakit := %s = %s; end process;",
                                          name, name, name));
        any = true;
    }
    return any;
}

static bool has_unknown_part(const struct gate *value) {
    for (size_t i = 0; vgk_gate_is(value, CONCATENATIONS) && i < value->inputs.count; i++) {
        if (vgk_gate_is(vgk_gate_source(value, i), "const_X"))
            return true;
    }
    return vgk_gate_is(value, "const_X");
}

bool vgk_vhdl_keep_latches(struct design *design, const struct netlist *netlist) {
    struct map signals = {};
    EACH (module, netlist->modules) {
        EACH (gate, module->gates) {
            const char *name = (*gate)->outputs.items[0].wire->name;
            if (name && has_unknown_part(vgk_gate_source(*gate, 0)))
                vgk_map_put(&design->arena, &signals, vgk_arena_lower(&design->arena, name),
                            design);
        }
    }
    bool any = false;
    EACH (source, design->entered) {
        if (signals.count && (*source)->language == LANGUAGE_VHDL &&
            (*source)->origin != ORIGIN_MADE)
            any |= add_readers(design, vgk_lex_vhdl(design, *source), &signals);
    }
    return any;
}
