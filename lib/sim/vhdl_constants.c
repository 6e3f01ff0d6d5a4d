/* GHDL 2.0 does not look at the first 32 bits of a longer constant of whole 32-bit words, when it
 * tests whether that is all zeros. So a zero of such a length in its netlist may stand for
 * x"1234000000000000". It never does once the design's zeros come from a signal. */
#include "sim/vhdl.h"
#include <string.h>

static const char zeros_vhd_in[] = {
#embed "templates/zeros.vhd.in" suffix(, 0)
};

#define ZERO "work.vgakit_zeros.zero(vgakit_never)"

enum { MAX_NESTING = 8 };

bool vgk_netlist_has_doubtful(const struct netlist *netlist, const char *kinds) {
    EACH (module, netlist->modules) {
        EACH (gate, module->gates) {
            int width = (*gate)->outputs.items[0].wire->width;
            if (vgk_gate_is(*gate, kinds) && width > 32 && width % 32 == 0)
                return true;
        }
    }
    return false;
}

/* Whether a literal ends with a word of zeros, and has more before it. */
static bool is_long_and_sparse(const struct token *string) {
    size_t digits = vgk_token_is(string - 1, "x") ? 8 : 32, zeros = 0;
    if (string->kind != TOKEN_STRING || string->size <= digits + 2)
        return false;
    for (const char *at = vgk_token_end(string) - 2; *at == '0' || *at == '_'; at--)
        zeros += *at == '0';
    return zeros >= digits;
}

static bool is_zero_string(const struct token *at) {
    return at->kind == TOKEN_STRING && at->size > 2 && strspn(at->start + 1, "0_") + 2 == at->size;
}

/* What can stand for a value that is all zeros, or nullptr for any other. */
static const char *zeros_like(struct design *design, const struct token *at, int depth) {
    const struct token *end = vgk_token_item_end(at);
    if (vgk_token_is(at, "'0' 0") && end == at + 1)
        return ZERO;
    if (end == at + 1 + vgk_token_is(at, "x b") && is_zero_string(end - 1))
        return "(others => " ZERO ")";
    bool is_filled = vgk_token_is(at, "(") && vgk_token_is(at + 1, "others") &&
                     end == vgk_token_skip(at) && depth < MAX_NESTING;
    const char *inner = is_filled ? zeros_like(design, at + 3, depth + 1) : nullptr;
    return inner ? vgk_arena_format(&design->arena, "(others => %s)", inner) : nullptr;
}

/* Names of arrays of zeros. One that is declared twice may mean something else. */
static void list_zero_constants(struct design *design, const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        if (!vgk_token_is(at, ":"))
            continue;
        const struct token *value = vgk_token_is(at - 2, "constant") ? vgk_vhdl_value(at) : nullptr;
        const char *zeros =
            value && !vgk_token_is(value, "'0' 0") ? zeros_like(design, value, 0) : nullptr;
        EACH_DECLARED (name, at) {
            const char *key = vgk_token_key(design, name);
            bool is_known = vgk_map_get(&design->zeros, key) != nullptr;
            vgk_map_put(&design->arena, &design->zeros, key,
                        vgk_arena_format(&design->arena, "%s", zeros && !is_known ? zeros : ""));
        }
    }
}

/* The same for a whole value, which may also be such a name. */
static const char *zeros_for(struct design *design, const struct token *value) {
    if (value->kind != TOKEN_NAME || vgk_token_item_end(value) != value + 1)
        return zeros_like(design, value, 0);
    const char *zeros = vgk_map_get(&design->zeros, vgk_token_key(design, value));
    return zeros && *zeros ? zeros : nullptr;
}

/* An attribute reaches the netlist by another way than a start value does. */
static void mark_start_value(struct design *design, const struct token *colon,
                             const struct token *value) {
    struct arena *arena = &design->arena;
    const struct token *end = vgk_token_item_end(value);
    const char *mark =
        vgk_arena_format(arena, START_MARK "_%td", colon->start - colon->source->text);
    const char *type = vgk_tokens_text(design, colon + 1, value - 1);
    text_buffer text = {};
    if (value > colon + 3) {
        vgk_text_print(arena, &text, " subtype %s_type is %s;", mark, type);
        type = vgk_arena_format(arena, "%s_type", mark);
    }
    vgk_text_print(arena, &text, " attribute %s : %s;", mark, type);
    EACH_DECLARED (name, colon)
        vgk_text_print(arena, &text, " attribute %s of %s : signal is %s;", mark,
                       vgk_token_text(design, name), vgk_tokens_text(design, value, end));
    vgk_token_append(design, end, text.items);
}

/* A register with no start value starts at 0 anyway. */
static void edit_start_value(struct design *design, const struct token *declaration) {
    const struct token *value = vgk_vhdl_value(declaration);
    const struct token *end = value ? vgk_token_item_end(value) : nullptr;
    if (!value || !vgk_token_is(end, ";") || value->kind == TOKEN_NUMBER)
        return;
    if (zeros_for(design, value))
        vgk_tokens_replace(design, value - 1, end - 1, nullptr);
    else if (vgk_token_is(declaration, "signal"))
        mark_start_value(design, vgk_token_find(declaration, ": :="), value);
}

/* The last bit is taken off the literal, and joined on again. */
static void split_literal(struct design *design, const struct token *string) {
    bool is_hex = vgk_token_is(string - 1, "x");
    const struct token *first = string - (is_hex || vgk_token_is(string - 1, "b"));
    int size = (int)(vgk_token_end(string) - first->start) - 2;
    size -= first->start[size - 1] == '_';
    if (!vgk_token_is(first - 1, "when | '") && !vgk_token_is(string + 1, "=> |"))
        vgk_tokens_replace(design, first, string,
                           vgk_arena_format(&design->arena, "(%.*s\" & %s" ZERO ")", size,
                                            first->start, is_hex ? "\"000\" & " : ""));
}

static void edit_statement_token(struct design *design, const struct token *at) {
    bool is_whole =
        vgk_token_is(at, "<= :=") && at[1].kind == TOKEN_NAME && vgk_token_is(at + 2, ";");
    bool is_rest =
        vgk_token_is(at, "=>") && (vgk_token_is(at - 1, "range") ||
                                   (vgk_token_is(at - 1, "others") && vgk_token_is(at - 2, "( ,")));
    const char *zeros = is_whole || is_rest ? zeros_for(design, at + 1) : nullptr;
    if (zeros)
        vgk_tokens_replace(design, at + 1, vgk_token_item_end(at + 1) - 1, zeros);
    else if (is_long_and_sparse(at))
        split_literal(design, at);
}

/* Up to the next design unit. Declarations and maps must stay constant. */
static void edit_architecture(struct design *design, const struct token *at) {
    const struct token *statements = vgk_vhdl_statements(at);
    vgk_token_append(design, at, " signal vgakit_never : boolean := false;");
    for (; at->kind != TOKEN_END &&
           !(vgk_token_is(at - 1, ";") && vgk_token_is(at, "entity architecture package"));
         at++) {
        if (vgk_token_is(at, "signal shared") || (at > statements && vgk_token_is(at, "variable")))
            edit_start_value(design, at);
        if (vgk_token_is(at, "signal constant variable attribute"))
            at = vgk_token_find(at, "; )") - 1;
        else if (vgk_token_is(at, "map"))
            at = vgk_token_skip(at + 1) - 1;
        else if (at > statements)
            edit_statement_token(design, at);
    }
}

static void edit_architectures(struct design *design, const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_vhdl_architecture(at))
            edit_architecture(design, vgk_vhdl_architecture(at));
    }
}

void vgk_vhdl_avoid_zeros(struct design *design) {
    if (design->avoids_zeros)
        return;
    design->avoids_zeros = true;
    vgk_vhdl_each(design, list_zero_constants);
    vgk_vhdl_each(design, edit_architectures);
    vgk_vhdl_add(design, "the zeros", zeros_vhd_in);
}

[[noreturn]] static void refuse_at(struct design *design, const char *place) {
    vgk_give_up(&design->arena,
                "use GHDL 3 or later, or make the array's length in bits no multiple of 32",
                "%s: GHDL 2 cannot be trusted with a constant of 64, 96 or more bits that is all "
                "0, X or Z after its first 32",
                place);
}

/* The netlist does not tell where a constant stands, so this names the likeliest place. */
static void refuse_at_sparse_value(struct design *design, const struct token *at) {
    for (const struct token *end = at; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "constant variable") && vgk_vhdl_value(at))
            end = vgk_token_item_end(vgk_vhdl_value(at));
        bool has_rest = at < end && vgk_token_is(at, ",") && vgk_token_is(at + 1, "others");
        bool stays = at < end || vgk_token_is(at - 1, "when |") || vgk_token_is(at - 2, "when |");
        if (has_rest || (stays && is_long_and_sparse(at) && !is_zero_string(at)))
            refuse_at(design, vgk_token_place(design, at));
    }
}

void vgk_vhdl_refuse_zero(struct design *design) {
    vgk_vhdl_each(design, refuse_at_sparse_value);
    refuse_at(design, design->top->source->path);
}

/* The unknown bits at the end of a row of literals, once this token has joined it. Negative while
 * the row holds no other digit. */
static long extend_tail(long tail, const struct token *at) {
    if (at->kind != TOKEN_STRING)
        return vgk_token_is(at, ", & ( ) x b") ? tail : -1;
    for (const char *digit = at->start + 1; digit + 1 < vgk_token_end(at); digit++) {
        if (!strchr("XZUW-_", *digit))
            tail = 0;
        else if (tail >= 0 && *digit != '_')
            tail += vgk_token_is(at - 1, "x") ? 4 : 1;
    }
    return tail;
}

static bool opens_unknown_rest(const struct token *at) {
    if (!vgk_token_is(at, ","))
        return false;
    while (vgk_token_is(at, ", (") && vgk_token_is(at + 1, "others") && vgk_token_is(at + 2, "=>"))
        at += 3;
    return vgk_token_is(at, "'x' 'z' 'u' 'w' '-'");
}

static void refuse_at_unknown_tail(struct design *design, const struct token *at) {
    for (long tail = -1; at->kind != TOKEN_END; at++) {
        tail = extend_tail(tail, at);
        if (tail >= 32 || opens_unknown_rest(at))
            refuse_at(design, vgk_token_place(design, at));
    }
}

void vgk_vhdl_refuse_unknown_tails(struct design *design) {
    vgk_vhdl_each(design, refuse_at_unknown_tail);
}
