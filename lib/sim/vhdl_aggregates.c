/* Vendors' tools take (WIDTH - 1 => '1', others => '0'), where the language wants a choice that
 * hangs on no generic or signal. Such a vector is built by calls instead. */
#include "sim/vhdl.h"

static const char aggregates_vhd_in[] = {
#embed "templates/aggregates.vhd.in" suffix(, 0)
};

#define PACKAGE "work.vgakit_aggregates."

/* The word `others` of an aggregate in which each choice has an arrow, or nullptr. */
static const struct token *others_of(const struct token *item, bool *has_names) {
    for (; !vgk_token_is(item, "others"); item = vgk_token_item_end(item) + 1) {
        const struct token *arrow = vgk_token_find(item, "=> | , ) ;");
        if (!vgk_token_is(arrow, "=>") || !vgk_token_is(vgk_token_item_end(item), ","))
            return nullptr;
        for (const struct token *at = item; at < arrow; at++) {
            if (vgk_token_is(at, "range reverse_range"))
                return nullptr;
            *has_names |= at->kind == TOKEN_NAME && !vgk_token_is(at, "to downto");
        }
    }
    return item;
}

/* "LOW, HIGH" from an index or a range. */
static const char *bounds_of(struct design *design, const struct token *at,
                             const struct token *end) {
    const struct token *word = vgk_token_find(at, "to downto => )");
    const char *left = vgk_tokens_text(design, at, word < end ? word : end);
    const char *right = word < end ? vgk_tokens_text(design, word + 1, end) : left;
    bool falls = vgk_token_is(word, "downto");
    return vgk_arena_format(&design->arena, "%s, %s", falls ? right : left, falls ? left : right);
}

static const char *value_after(struct design *design, const struct token *arrow) {
    return vgk_tokens_text(design, arrow + 1, vgk_token_item_end(arrow + 1));
}

static void rewrite(struct design *design, const struct token *type, const struct token *opening) {
    const struct token *direction = vgk_token_find(type + 2, "to downto )");
    bool has_names = false;
    const struct token *others = others_of(opening + 1, &has_names);
    if (!others || !has_names || !vgk_token_is(direction, "to downto"))
        return;
    text_buffer calls = {}, parts = {};
    for (const struct token *item = opening + 1; item < others;
         item = vgk_token_item_end(item) + 1) {
        const struct token *arrow = vgk_token_find(item, "=>");
        vgk_text_print(&design->arena, &calls, PACKAGE "put(");
        vgk_text_print(&design->arena, &parts, ", %s, %s)", bounds_of(design, item, arrow),
                       value_after(design, arrow));
    }
    vgk_tokens_replace(design, opening, vgk_token_skip(opening) - 1,
                       vgk_arena_format(&design->arena, "%s(%s" PACKAGE "fill_%s(%s, %s)%s)",
                                        vgk_token_text(design, type), calls.items,
                                        vgk_token_text(design, direction),
                                        bounds_of(design, type + 2, vgk_token_skip(type + 1) - 1),
                                        value_after(design, others + 1), parts.items));
}

/* A name that is declared twice may have two types. */
static const struct token *type_of_target(struct design *design, const struct map *types,
                                          const struct token *name) {
    const struct token *type = vgk_map_get(types, vgk_token_key(design, name));
    const struct token *at = design->tokens.items + TOKEN_MARGIN;
    for (const char *text = vgk_token_text(design, name); type && at < name; at++) {
        if (vgk_token_is(at, text) && vgk_token_is(at - 1, "signal variable") &&
            vgk_vhdl_type(vgk_token_find(at, ": ;")) != type)
            return nullptr;
    }
    return type;
}

static void rewrite_all(struct design *design, const struct token *at) {
    struct map types = vgk_vhdl_types(design);
    for (const struct token *type = nullptr; at->kind != TOKEN_END; at++) {
        if (vgk_token_is(at, ": ;"))
            type = vgk_token_is(at, ":") ? vgk_vhdl_type(at) : nullptr;
        else if (vgk_token_is(at, "<= :=") && vgk_vhdl_starts_statement(at - 1))
            type = vgk_token_is(at + 1, "(") ? type_of_target(design, &types, at - 1) : nullptr;
        if (type && vgk_token_is(at, "<= := else") && vgk_token_is(at + 1, "(") &&
            vgk_token_is(type, "std_logic_vector std_ulogic_vector unsigned signed") &&
            vgk_token_is(type + 1, "("))
            rewrite(design, type, at + 1);
    }
}

void vgk_vhdl_rewrite_aggregates(struct design *design) {
    vgk_vhdl_each(design, rewrite_all);
    vgk_vhdl_add(design, "the aggregates", aggregates_vhd_in);
}
