/* Tests of a clock's edge, in the places where vendors' tools find them and GHDL does not. */
#include "sim/vhdl.h"

/* The token after `rising_edge(clk)` or `clk'event and clk = '1'`, or nullptr if neither is here.
 */
static const struct token *edge_end(const struct token *at) {
    if (vgk_token_is(at, "rising_edge falling_edge") && vgk_token_is(at + 1, "("))
        return vgk_token_skip(at + 1);
    bool is_event = vgk_token_is(at + 1, "'") && vgk_token_is(at + 2, "event") &&
                    vgk_token_is(at + 3, "and") && vgk_token_is(at + 5, "=");
    return is_event ? at + 7 : nullptr;
}

/* The edge that a condition needs, among terms with only `and` between them. Or nullptr. */
static const struct token *needed_edge(const struct token *at, const struct token *end, int depth) {
    enum { MAX_NESTING = 16 };
    const struct token *edge = nullptr;
    for (; at < end; at = vgk_token_skip(at)) {
        bool starts_term = vgk_token_is(at - 1, "if elsif ( and");
        if (vgk_token_is(at, "or xor nand nor xnor"))
            return nullptr;
        if (edge || !starts_term)
            continue;
        if (vgk_token_is(at, "(") && depth < MAX_NESTING)
            edge = needed_edge(at + 1, vgk_token_skip(at) - 1, depth + 1);
        else if (edge_end(at))
            edge = at;
    }
    return edge;
}

static const struct token *edge_of_test(const struct token *at) {
    bool is_test = vgk_token_is(at, "if elsif") && !vgk_token_is(at - 1, "end");
    const struct token *then = is_test ? vgk_token_find(at, "then generate ;") : at;
    return vgk_token_is(then, "then") ? needed_edge(at + 1, then, 0) : nullptr;
}

static bool is_first_term(const struct token *test, const struct token *edge) {
    while (vgk_token_is(edge - 1, "("))
        edge--;
    return edge - 1 == test;
}

static void put_edge_first(struct design *design, const struct token *test) {
    const struct token *edge = edge_of_test(test);
    if (!edge || is_first_term(test, edge))
        return;
    vgk_token_append(design, test,
                     vgk_arena_format(&design->arena, " (%s) and ",
                                      vgk_tokens_text(design, edge, edge_end(edge))));
    vgk_tokens_replace(design, edge, edge_end(edge) - 1, "true");
}

/* The `if` of its `end if`, or nullptr where the test has another branch. */
static const struct token *end_of_only_branch(const struct token *at) {
    for (int depth = 0; (++at)->kind != TOKEN_END;) {
        if (vgk_token_is(at, "if"))
            depth += vgk_token_is(at - 1, "end") ? -1 : 1;
        if (depth < 0)
            return at;
        if (depth == 0 && vgk_token_is(at, "else elsif") && vgk_token_is(at - 1, "; then"))
            break;
    }
    return nullptr;
}

static bool assigns(const struct token *at, const struct token *end, const char *name) {
    for (; at < end; at++) {
        if (vgk_token_is(at, name) && vgk_vhdl_starts_statement(at))
            return true;
    }
    return false;
}

/* For `a <= b; if rising_edge(clk) then a <= c; end if;`, where the edge comes to hold both. An
 * assignment to another signal stays outside. */
static void clock_defaults(struct design *design, const struct token *begin) {
    const struct token *test = begin + 1;
    while (test->kind == TOKEN_NAME && vgk_token_is(test + 1, "<="))
        test = vgk_token_skip(vgk_token_find(test, ";"));
    const struct token *edge = test > begin + 1 ? edge_of_test(test) : nullptr;
    const struct token *end = edge ? end_of_only_branch(test) : nullptr, *first = nullptr;
    text_buffer outside = {};
    for (const struct token *at = begin + 1, *next; end && at < test; at = next) {
        next = vgk_token_find(at, ";") + 1;
        if (assigns(test, end, vgk_token_text(design, at))) {
            first = first ? first : at;
        } else if (first) {
            vgk_text_print(&design->arena, &outside, " %s", vgk_tokens_text(design, at, next));
            vgk_tokens_replace(design, at, next - 1, nullptr);
        }
    }
    if (!first)
        return;
    const struct token *then = vgk_token_find(test, "then");
    vgk_token_append(design, first - 1,
                     vgk_arena_format(&design->arena, "%s if %s then ", vgk_text_of(outside),
                                      vgk_tokens_text(design, edge, edge_end(edge))));
    vgk_tokens_replace(design, test, then,
                       vgk_arena_format(&design->arena, "%s true %s then",
                                        vgk_tokens_text(design, test, edge),
                                        vgk_tokens_text(design, edge_end(edge), then)));
    vgk_token_append(design, end, "; end if");
    vgk_design_note(design, "%s: what is assigned before the test of the edge is taken as clocked",
                    vgk_token_place(design, first));
}

void vgk_vhdl_edit_edges(struct design *design, const struct token *at) {
    for (; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, "begin"))
            clock_defaults(design, at);
        put_edge_first(design, at);
    }
}
