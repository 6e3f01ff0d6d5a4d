/* Case statements and selected assignments that vendors' tools take and GHDL does not. */
#include "sim/vhdl.h"

/* The choices so far of a case statement, or of a selected assignment. */
struct choices {
    bool ends_at_semicolon;
    uint64_t count;
    size_t bits;                      /* of each choice, or 0 once one is no literal */
    const struct token *first, *last; /* those after the last `when` */
};

static size_t literal_bits(const struct token *at) {
    if (at->kind == TOKEN_STRING)
        return (at->size - 2) * (vgk_token_is(at - 1, "x") ? 4 : 1);
    return at->kind == TOKEN_NUMBER && *at->start == '\'';
}

static void read_choices(struct choices *choices, const struct token *when) {
    const struct token *at = when, *first = when + 1;
    uint64_t count = 0;
    size_t bits;
    do {
        at += 1 + vgk_token_is(at + 1, "x b");
        bits = literal_bits(at);
        count++;
    } while (bits && vgk_token_is(++at, "|"));
    if (bits || vgk_token_is(first, "others"))
        *choices = (struct choices){choices->ends_at_semicolon, choices->count + count, bits, first,
                                    at - 1};
}

/* For synthesis, choices that cover every 0 and 1 need no `others` for U, X and Z. */
void vgk_vhdl_complete_choices(struct design *design, const struct token *at) {
    LIST(struct choices) open = {};
    for (; at->kind != TOKEN_END; at++) {
        struct choices *inner = open.count ? &open.items[open.count - 1] : nullptr;
        bool opens = vgk_token_is(at, "case select") && !vgk_token_is(at - 1, "end");
        if (opens) {
            PUSH(&design->arena, open,
                 (struct choices){.ends_at_semicolon = vgk_token_is(at, "select")});
        } else if (inner && vgk_token_is(at, "when")) {
            read_choices(inner, at);
        } else if (inner && vgk_token_is(at, inner->ends_at_semicolon ? ";" : "case")) {
            if (inner->bits && inner->bits < 64 && inner->count == (uint64_t)1 << inner->bits)
                vgk_tokens_replace(design, inner->first, inner->last, "others");
            open.count--;
        }
    }
}

/* `a | b to c` as a test of the subject. Returns the token after the choices. */
static const struct token *add_test(struct design *design, text_buffer *test, const char *subject,
                                    const struct token *at) {
    for (;; at++) {
        const struct token *end = vgk_token_find(at, "| to downto => , ;");
        const char *first = vgk_tokens_text(design, at, end);
        at = end;
        if (vgk_token_is(at, "to downto")) {
            bool rises = vgk_token_is(at, "to");
            const char *last =
                vgk_tokens_text(design, at + 1, end = vgk_token_find(at + 1, "| => , ;"));
            vgk_text_print(&design->arena, test, "((%s) >= (%s) and (%s) <= (%s))", subject,
                           rises ? first : last, subject, rises ? last : first);
            at = end;
        } else {
            vgk_text_print(&design->arena, test, "(%s) = (%s)", subject, first);
        }
        if (!vgk_token_is(at, "|"))
            return at;
        vgk_text_print(&design->arena, test, " or ");
    }
}

typedef LIST(const struct token *) token_refs;

/* The `when` of each alternative, and last the token that ends them. */
static token_refs list_alternatives(struct design *design, const struct token *at, bool is_case) {
    token_refs found = {};
    for (int depth = 0; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "case"))
            depth += vgk_token_is(at - 1, "end") ? -1 : 1;
        if (is_case ? depth < 0 : vgk_token_is(at, ";"))
            break;
        if (depth == 0 && vgk_token_is(at, "when") && (!is_case || vgk_token_is(at - 1, "is ; =>")))
            PUSH(&design->arena, found, at);
    }
    PUSH(&design->arena, found, at);
    return found;
}

static bool has_named_choice(token_refs alternatives) {
    for (size_t i = 0; i + 1 < alternatives.count; i++) {
        const struct token *at = alternatives.items[i] + 1;
        for (const struct token *end = vgk_token_find(at, "=> , ;"); at < end; at++) {
            if (at->kind == TOKEN_NAME && at[1].kind != TOKEN_STRING &&
                !vgk_token_is(at, "others to downto"))
                return true;
        }
    }
    return false;
}

/* The last alternative takes what is left, so that no latch is made. */
static void write_as_tests(struct design *design, const struct token *opener) {
    bool is_case = vgk_token_is(opener, "case");
    const struct token *after = vgk_token_find(opener, "is select ;");
    token_refs alternatives =
        list_alternatives(design, after + 1 - vgk_token_is(after, ";") - !after->kind, is_case);
    const struct token *end = alternatives.items[alternatives.count - 1];
    if (!has_named_choice(alternatives) || end->kind == TOKEN_END)
        return;
    const char *subject = vgk_tokens_text(design, opener + 1, after);
    vgk_tokens_replace(design, opener, after, is_case ? "if false then" : nullptr);
    for (size_t i = 0; i + 1 < alternatives.count; i++) {
        text_buffer test = {};
        const struct token *when = alternatives.items[i];
        vgk_text_print(&design->arena, &test, is_case ? " elsif " : " when ");
        const struct token *stop = add_test(design, &test, subject, when + 1);
        vgk_text_print(&design->arena, &test, is_case ? " then " : " else ");
        const char *last = is_case ? " else " : ";";
        vgk_tokens_replace(design, when, stop, i + 2 < alternatives.count ? test.items : last);
    }
    if (is_case)
        vgk_tokens_replace(design, end, end, "if");
}

void vgk_vhdl_write_choices_as_tests(struct design *design, const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "case with") && !vgk_token_is(at - 1, "end") &&
            !vgk_token_is(at + 1, "?"))
            write_as_tests(design, at);
    }
}
