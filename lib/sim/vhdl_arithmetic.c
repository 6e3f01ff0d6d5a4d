/* Operators in place of those that GHDL has built in. Its synthesis cuts an integer down to the
 * width of the vector that it is compared with, so that eight bits are never below 256. And
 * GHDL 2.0 lacks many operators where both operands are constants. */
#include "sim/vhdl.h"
#include <string.h>

static const char arithmetic_vhd_in[] = {
#embed "templates/arithmetic.vhd.in" suffix(, 0)
};
static const char comparisons_vhd_in[] = {
#embed "templates/comparisons.vhd.in" suffix(, 0)
};
static const char numeric_vhd_in[] = {
#embed "templates/numeric.vhd.in" suffix(, 0)
};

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
            {}};
        vgk_vhdl_add(design, "the arithmetic package",
                     vgk_arena_fill(&design->arena, arithmetic_vhd_in, fields));
    }
}

static bool mentions(const struct token *at, const char *words) {
    while (at->kind != TOKEN_END && !vgk_token_is(at, words))
        at++;
    return at->kind != TOKEN_END;
}

/* These hide a package's operators, and stand on one line so that the others keep their numbers. */
static void declare_in_bodies(struct design *design, const struct token *at, const char *text) {
    char *line = vgk_arena_format(&design->arena, " %s", text);
    for (char *end = line; (end = strchr(end, '\n'));)
        *end = ' ';
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_vhdl_architecture(at))
            vgk_token_append(design, vgk_vhdl_architecture(at), line);
        else if (vgk_token_is(at, "body") && vgk_token_is(at - 1, "package") &&
                 vgk_token_is(at + 2, "is"))
            vgk_token_append(design, at + 2, line);
    }
}

static void declare_comparisons(struct design *design, const struct token *first,
                                const char *package, const char *sign) {
    const struct vgk_field fields[] = {VGK_TEXT("package", package),
                                       VGK_TEXT("sign", sign),
                                       VGK_ROWS("tests", VGK_COUNT(tests), fill_operator, tests),
                                       {}};
    if (mentions(first, package))
        declare_in_bodies(design, first,
                          vgk_arena_fill(&design->arena, comparisons_vhd_in, fields));
}

static void replace_operators(struct design *design, const struct token *first) {
    for (const struct token *at = first; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "ieee") && vgk_token_is(at + 2, "std_logic_unsigned std_logic_signed"))
            vgk_tokens_replace(design, at, at + 2,
                               vgk_token_is(at + 2, "std_logic_signed") ? "work.vgakit_signed"
                                                                        : "work.vgakit_unsigned");
    }
    declare_comparisons(design, first, "numeric_std", "unsigned");
    declare_comparisons(design, first, "numeric_std", "signed");
    declare_comparisons(design, first, "std_logic_arith", "unsigned");
    declare_comparisons(design, first, "std_logic_arith", "signed");
}

void vgk_vhdl_replace_operators(struct design *design) {
    vgk_vhdl_each(design, replace_operators);
    add_arithmetic(design, "unsigned");
    add_arithmetic(design, "signed");
}

static void declare_division(struct design *design, const struct token *first) {
    if (mentions(first, "numeric_std") && !mentions(first, "std_logic_arith"))
        declare_in_bodies(design, first, numeric_vhd_in);
}

void vgk_vhdl_add_division(struct design *design) {
    vgk_vhdl_each(design, declare_division);
}

static void declare_less_or_equal(struct design *design, const struct token *first) {
    if (mentions(first, "std_logic_1164") &&
        !mentions(first, "std_logic_unsigned std_logic_signed"))
        declare_in_bodies(design, first,
                          "function \"<=\" (l, r : std_logic_vector) return boolean is "
                          "begin return not (l > r); end;");
}

void vgk_vhdl_add_less_or_equal(struct design *design) {
    vgk_vhdl_each(design, declare_less_or_equal);
}

/* A function in place of the operator would make 2**8 no locally static expression. */
static void write_squares(struct design *design, const struct token *at) {
    for (const struct token *first = at; at->kind != TOKEN_END; at++) {
        if (!vgk_token_is(at, "*") || !vgk_token_is(at + 1, "*") || !vgk_token_is(at + 2, "2"))
            continue;
        const struct token *base = at;
        for (int depth = 0; base > first && (depth > 0 || vgk_token_is(base - 1, ")"));) {
            base--;
            depth += vgk_token_is(base, ")") - vgk_token_is(base, "(");
        }
        base -= base[-1].kind == TOKEN_NAME &&
                !vgk_token_is(base - 1,
                              "if elsif when else and or xor not abs mod rem return to downto");
        if (base == at || vgk_token_is(base - 1, ". '"))
            continue;
        vgk_token_append(design, base - 1, " (");
        vgk_tokens_replace(
            design, at, at + 2,
            vgk_arena_format(&design->arena, " * %s)", vgk_tokens_text(design, base, at)));
    }
}

void vgk_vhdl_add_squares(struct design *design) {
    vgk_vhdl_each(design, write_squares);
}

/* In `v <= "0000" + n`, the literal could be of any vector type. It is taken to have that of v. */
static void qualify_literals(struct design *design, const struct token *at) {
    if (!mentions(at, "std_logic_unsigned std_logic_signed"))
        return;
    struct map types = vgk_vhdl_types(design);
    for (; at->kind != TOKEN_END; at++) {
        const struct token *literal = at + 1 + vgk_token_is(at + 1, "x b");
        if (!vgk_token_is(at, "<= :=") || literal->kind != TOKEN_STRING ||
            !vgk_token_is(literal + 1, "+ -"))
            continue;
        const struct token *type = vgk_map_get(&types, vgk_token_key(design, at - 1));
        if (!type || !vgk_token_is(type, "std_logic_vector"))
            continue;
        vgk_token_append(design, at, " std_logic_vector'(");
        vgk_token_append(design, literal, ")");
    }
}

void vgk_vhdl_qualify_sums(struct design *design) {
    vgk_vhdl_each(design, qualify_literals);
}

/* Where a file uses both packages that declare `unsigned`, its conversions tell which it means. */
static void choose_number_types(struct design *design, const struct token *at) {
    if (!mentions(at, "numeric_std") || !mentions(at, "std_logic_arith"))
        return;
    bool is_older = mentions(at, "conv_integer conv_unsigned conv_signed conv_std_logic_vector") &&
                    !mentions(at, "to_integer to_unsigned to_signed resize");
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "unsigned signed") && !vgk_token_is(at - 1, "."))
            vgk_token_append(design, at - 1,
                             is_older ? " ieee.std_logic_arith." : " ieee.numeric_std.");
    }
}

void vgk_vhdl_choose_number_types(struct design *design) {
    vgk_vhdl_each(design, choose_number_types);
}
