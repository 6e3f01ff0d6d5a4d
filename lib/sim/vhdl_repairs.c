/* Works around what some releases of GHDL refuse or get wrong, once a run has shown the need. */
#include "arithmetic.vhd.in.h"
#include "numeric.vhd.in.h"
#include "sim/netlist.h"
#include <string.h>

static const struct {
    const char *left, *right, *bits;
} operand_pairs[] = {
    {"std_logic_vector", "std_logic_vector", "longer(l'length, r'length)"},
    {"std_logic_vector", "integer", "l'length"},
    {"integer", "std_logic_vector", "r'length"},
    {"std_logic_vector", "std_logic", "l'length"},
    {"std_logic", "std_logic_vector", "r'length"},
};

static const char *const sums[] = {"+", "-"};
static const char *const tests[] = {"<", "<=", ">", ">=", "=", "/="};
enum { COMPARED_PAIRS = 3 };

static void fill_operator(const void *data, size_t index, struct vgk_field *fields, char *scratch) {
    const char *const *operators = data;
    size_t count = operators == sums ? VGK_COUNT(sums) : VGK_COUNT(tests), pair = index / count;
    const char *symbol = operators[index % count];
    bool negated = *symbol == '/';
    snprintf(scratch, VGK_ROW_SCRATCH_BYTES, "%s(wide(l, %s) %s", negated ? "not " : "",
             operand_pairs[pair].bits, symbol + negated);
    fields[0] = VGK_TEXT("op", symbol);
    fields[1] = VGK_TEXT("left", operand_pairs[pair].left);
    fields[2] = VGK_TEXT("right", operand_pairs[pair].right);
    fields[3] = VGK_TEXT("bits", operand_pairs[pair].bits);
    fields[4] = VGK_TEXT("test", scratch);
}

static void add_arithmetic(struct design *design, const char *sign) {
    for (int body = 0; body < 2; body++) {
        const struct vgk_field fields[] = {
            VGK_TEXT("sign", sign),
            VGK_NUMBER("has_sign", *sign == 's'),
            VGK_NUMBER("body", body),
            VGK_ROWS("sums", VGK_COUNT(sums) * VGK_COUNT(operand_pairs), fill_operator, sums),
            VGK_ROWS("tests", VGK_COUNT(tests) * COMPARED_PAIRS, fill_operator, tests),
            {0}};
        vgk_vhdl_add(design, "the arithmetic package",
                     vgk_arena_fill(&design->arena, arithmetic_vhd_in, fields));
    }
}

/* GHDL 2.0 cannot add or compare two constants with Synopsys's packages. */
static void replace_arithmetic(struct design *design, const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "ieee") && vgk_token_is(at + 2, "std_logic_unsigned std_logic_signed"))
            vgk_tokens_replace(design, at, at + 2,
                               vgk_token_is(at + 2, "std_logic_signed") ? "work.vgakit_signed"
                                                                        : "work.vgakit_unsigned");
    }
}

/* Nor can it divide two constants with numeric_std, among other things. An architecture's own
 * operators hide the package's, and stand on one line so that the others keep their numbers. */
static void add_operators(struct design *design, const struct token *at) {
    char *operators = vgk_arena_format(&design->arena, " %s", numeric_vhd_in);
    for (char *end = operators; (end = strchr(end, '\n'));)
        *end = ' ';
    for (bool in_use = false; at->kind != TOKEN_END; at++) {
        in_use =
            vgk_token_is(at, "numeric_std") || (in_use && !vgk_token_is(at, "std_logic_arith"));
        if (in_use && vgk_token_is(at, "architecture") && vgk_token_is(at + 4, "is"))
            vgk_token_append(design, at + 4, operators);
    }
}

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
    struct map connected = {0};
    list_connected(design, at, &connected);
    for (bool is_wanted = false; at->kind != TOKEN_END; at++) {
        const struct token *type = at + 1 + vgk_token_is(at + 1, "in out inout buffer");
        if (vgk_token_is(at - 1, "signal ,"))
            is_wanted = is_wanted || vgk_map_get(&connected, vgk_token_key(design, at));
        else if (!vgk_token_is(at, ", :"))
            is_wanted = false;
        if (!vgk_token_is(at, ":") || !vgk_token_is(type, "integer natural positive") ||
            !(is_wanted || type > at + 1))
            continue;
        const struct token *end = type;
        while (end->kind != TOKEN_END && !vgk_token_is(end, "; ) :="))
            end = vgk_token_skip(end);
        if (end > type + 1 || !vgk_token_is(type, "integer"))
            vgk_tokens_replace(design, type, end - 1,
                               vgk_token_is(end, ":=") || type > at + 1 ? "integer"
                                                                        : "integer := 0");
    }
}

static void repair_synopsys(struct design *design) {
    vgk_vhdl_each(design, replace_arithmetic);
    add_arithmetic(design, "unsigned");
    add_arithmetic(design, "signed");
}

static void repair_numeric(struct design *design) {
    vgk_vhdl_each(design, add_operators);
}

static void repair_ranges(struct design *design) {
    vgk_vhdl_each(design, drop_port_ranges);
    vgk_design_note(design, "integers on ports have 32 bits, since their ranges do not match");
}

/* GHDL's search for memories fails on such as a sprite of 3 by 5. Arrays then stay long vectors. */
static void repair_crash(struct design *design) {
    design->has_flat_memories = true;
}

bool vgk_vhdl_repair(struct design *design, const char *log) {
    static const struct {
        const char *complaint, *other;
        void (*repair)(struct design *design);
    } repairs[] = {
        {"IEEE_STD_LOGIC_UNSIGNED_", "IEEE_STD_LOGIC_SIGNED_", repair_synopsys},
        {"IIR_PREDEFINED_IEEE_NUMERIC_STD_", NULL, repair_numeric},
        {"is different from formal range", "bounds or direction of actual", repair_ranges},
        {"GHDL Bug occurred", NULL, repair_crash},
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

/* The `begin` that ends the declarations, past the bodies of functions. */
static const struct token *statements_after(const struct token *at) {
    int bodies = 0;
    for (bool in_heading = false; at->kind != TOKEN_END; at = vgk_token_skip(at)) {
        bodies += in_heading && vgk_token_is(at, "is");
        in_heading = vgk_token_is(at, "function procedure")
                         ? !vgk_token_is(at - 1, "end :")
                         : in_heading && !vgk_token_is(at, "; is");
        if (vgk_token_is(at, "begin") && bodies-- == 0)
            break;
    }
    return at;
}

static bool add_readers(struct design *design, const struct token *at, const struct map *signals) {
    bool any = false;
    for (bool declaring = false; at->kind != TOKEN_END; at = vgk_token_skip(at)) {
        declaring = vgk_token_is(at, "signal") || (declaring && !vgk_token_is(at, ": ; is"));
        const char *name = declaring ? vgk_token_text(design, at) : "";
        if (!declaring || !vgk_map_get(signals, vgk_arena_lower(&design->arena, name)))
            continue;
        vgk_token_append(design, statements_after(at),
                         vgk_arena_format(&design->arena,
                                          " process (%s) variable vgakit : boolean; "
                                          "begin vgakit := %s = %s; end process;",
                                          name, name, name));
        any = true;
    }
    return any;
}

static bool has_unknown_part(const struct gate *value) {
    for (size_t i = 0;
         vgk_gate_is(value, "concat2 concat3 concat4 concatn") && i < value->inputs.count; i++) {
        if (vgk_gate_is(vgk_gate_source(value, i), "const_X"))
            return true;
    }
    return vgk_gate_is(value, "const_X");
}

bool vgk_vhdl_keep_latches(struct design *design, const struct netlist *netlist) {
    struct map signals = {0};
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
