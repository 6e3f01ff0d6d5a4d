/* Verilator 5.006 refuses `<=` to an array in a loop that it cannot unroll, such as the one that
 * moves a snake. It takes that for a packed array, which is indexed in just the same way. */
#include "sim/state.h"
#include <string.h>

/* The old declaration keeps its place in its list, under another name. */
static void pack(struct design *design, const struct token *type, const struct token *name) {
    const struct token *type_end = type + 1, *end = vgk_token_find(name, ";");
    while (vgk_token_is(type_end, "signed unsigned ["))
        type_end = vgk_token_skip(type_end);
    const char *word = vgk_token_text(design, name);
    text_buffer text = {};
    vgk_text_print(&design->arena, &text, " typedef %s %s_element; %s_element",
                   vgk_tokens_text(design, type, type_end), word, word);
    const struct token *at = name + 1;
    for (const struct token *after; vgk_is_symbol(at, '['); at = after) {
        bool is_range = false;
        for (after = at + 1; after < vgk_token_skip(at); after++)
            is_range |= vgk_is_symbol(after, ':');
        vgk_text_print(&design->arena, &text, " [%s%s", is_range ? "" : "0:-1 + ",
                       vgk_tokens_text(design, at + 1, after));
    }
    vgk_text_print(&design->arena, &text, " %s %s;", word,
                   vgk_tokens_text(design, at, vgk_token_item_end(at)));
    vgk_tokens_replace(design, name, name, vgk_arena_format(&design->arena, "%s_unpacked", word));
    vgk_token_append(design, end, text.items);
}

static bool pack_all(struct design *design, struct source *source, const struct map *names) {
    const struct token *type = nullptr;
    bool any = false;
    struct lexer lexer = {source->text, source->text + source->size, source, false};
    for (const struct token *at = vgk_lex_all(design, lexer); at->kind != TOKEN_END;
         at = vgk_token_skip(at)) {
        if (vgk_token_is(at, "reg logic bit ;"))
            type = vgk_token_is(at, ";") || vgk_token_is(at - 1, "output") ? nullptr : at;
        if (type && vgk_is_symbol(at + 1, '[') && vgk_map_find(names, at->start, at->size)) {
            pack(design, type, at);
            any = true;
        }
    }
    return any;
}

/* Verilator quotes the line after each complaint. */
static void list_targets(struct design *design, const char *quoted, struct map *names) {
    const struct token *at =
        vgk_lex_all(design, (struct lexer){quoted, quoted + strcspn(quoted, "\n"), nullptr, false});
    for (; at->kind != TOKEN_END; at++) {
        const struct token *after = at + 1;
        while (vgk_is_symbol(after, '['))
            after = vgk_token_skip(after);
        if (at->kind == TOKEN_NAME && after > at + 1 && vgk_token_is(after, "<="))
            vgk_map_put(&design->arena, names, vgk_token_text(design, at), design);
    }
}

bool vgk_arrays_pack(struct design *design, const char *log) {
    bool any = false;
    EACH (at, design->entered) {
        struct source *source = *at;
        if (!source->copy || source->has_packed_arrays)
            continue;
        const char *complaint = vgk_arena_format(&design->arena, "BLKLOOPINIT: %s:", source->copy);
        struct map names = {};
        for (const char *line = log;
             (line = strstr(line, complaint)) && (line = strstr(line, " | "));)
            list_targets(design, line, &names);
        source->has_packed_arrays = names.count && pack_all(design, source, &names);
        any |= source->has_packed_arrays;
    }
    return any;
}
