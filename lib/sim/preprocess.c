/* Verilog's directives: follows conditions, includes and plain macros, to list a file's tokens. */
#include "sim/design.h"
#include <string.h>

enum { MAX_NESTING = 64 };

struct macro {
    const char *start,
        *end; /* start is nullptr for a macro with arguments, which is not expanded */
};

struct preprocessor {
    struct design *design;
    const struct source *outermost;
    size_t steps;
    int depth;
    bool in_module;
};

/* The conditions around a place in one file. */
struct conditions {
    size_t open, skipping_at; /* skipping_at is 0 while tokens count */
    bool taken;               /* the condition that skips has had its branch */
};

static void read_text(struct preprocessor *state, struct lexer lexer);

static void define(struct design *design, const char *name, const char *start, const char *end) {
    struct macro *macro = vgk_arena_new(&design->arena, sizeof *macro);
    *macro = (struct macro){start, end};
    vgk_map_put(&design->arena, &design->macros, name, macro);
}

void vgk_scan_start_pass(struct design *design) {
    design->pass++;
    design->entered.count = 0;
    vgk_map_clear(&design->macros);
    vgk_map_clear(&design->constants);
    define(design, design->simulator == VGK_SIMULATOR_ICARUS ? "__ICARUS__" : "VERILATOR", nullptr,
           nullptr);
    for (const char *const *given = design->desc.defines; given && *given; given++) {
        size_t size = strcspn(*given, "=");
        const char *value = *given + size + ((*given)[size] == '=');
        define(design, vgk_arena_copy(&design->arena, *given, size), value, value + strlen(value));
    }
}

void vgk_scan_enter(struct design *design, struct source *source) {
    vgk_source_load(design, source);
    if (source->pass == design->pass)
        return;
    source->pass = design->pass;
    source->surveyed = true;
    source->entered_outside_module = false;
    source->units.count = source->edits.count = source->strings.count = 0;
    source->dotted_names.count = 0;
    source->defined.count = source->undefined.count = source->mentioned.count = 0;
    PUSH(&design->arena, design->entered, source);
}

const struct token *vgk_lex_all(struct design *design, struct lexer lexer) {
    design->tokens.count = 0;
    vgk_tokens_add_margin(&design->arena, &design->tokens);
    for (struct token token; (token = vgk_lex(&lexer)).kind != TOKEN_END;) {
        if (design->tokens.count > VGK_SIM_MAX_TOKENS)
            vgk_give_up(&design->arena, "load large tables from a file",
                        "%s: has more than the limit of %d tokens",
                        lexer.source ? lexer.source->path : "a line", VGK_SIM_MAX_TOKENS);
        PUSH(&design->arena, design->tokens, token);
    }
    vgk_tokens_add_margin(&design->arena, &design->tokens);
    return design->tokens.items + TOKEN_MARGIN;
}

void vgk_scan_string(struct design *design, struct file_name name) {
    const struct token *string = &name.string;
    if (string->source && string->size > 4 && memchr(string->start, '.', string->size))
        PUSH(&design->arena, string->source->strings, name);
}

static const struct macro *find_macro(struct design *design, const struct token *use) {
    const struct macro *macro = vgk_map_find(&design->macros, use->start + 1, use->size - 1);
    if (!macro && use->source)
        PUSH(&design->arena, use->source->undefined,
             vgk_arena_copy(&design->arena, use->start + 1, use->size - 1));
    return macro;
}

static const char *line_end(const char *at) {
    for (;; at++) {
        at += strcspn(at, "\n");
        if (*at == '\0' || at[at[-1] == '\r' ? -2 : -1] != '\\')
            return at;
    }
}

/* A macro's body may name a memory file, or a module. */
static void note_body(struct design *design, struct lexer body) {
    for (struct token token; body.source && (token = vgk_lex(&body)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_STRING)
            vgk_scan_string(design, (struct file_name){token, token.start, vgk_token_end(&token)});
        else if (token.kind == TOKEN_NAME)
            PUSH(&design->arena, body.source->mentioned, vgk_token_text(design, &token));
    }
}

static void read_define(struct design *design, struct lexer *lexer) {
    struct token token = vgk_lex(lexer);
    const char *name = vgk_token_text(design, &token), *end = line_end(lexer->at);
    define(design, name, *lexer->at == '(' ? nullptr : lexer->at, end);
    if (lexer->source)
        PUSH(&design->arena, lexer->source->defined, name);
    note_body(design, (struct lexer){lexer->at, end, lexer->source, false});
    lexer->at = end;
}

static void read_file(struct preprocessor *state, struct source *source) {
    vgk_scan_enter(state->design, source);
    source->entered_outside_module |= !state->in_module;
    read_text(state, (struct lexer){source->text, source->text + source->size, source, false});
}

/* Vendors' tools put up with a file of declarations that is read twice. Simulators do not. */
static void read_include(struct preprocessor *state, struct lexer *lexer, const char *start) {
    struct design *design = state->design;
    struct token written = vgk_lex(lexer), name = written;
    const struct macro *macro = name.kind == TOKEN_DIRECTIVE ? find_macro(design, &name) : nullptr;
    if (macro && macro->start)
        name = vgk_lex(&(struct lexer){macro->start, macro->end, nullptr, false});
    if (name.kind != TOKEN_STRING || name.size < 3 || !lexer->source)
        return;
    const char *path = vgk_arena_copy(&design->arena, name.start + 1, name.size - 2);
    struct source *file = vgk_sources_find(design, lexer->source, path, design->top != nullptr);
    if (!file)
        return;
    file->included = true;
    if (file->pass == design->pass && file->entered_outside_module && !state->in_module) {
        vgk_source_edit(design, lexer->source, (struct edit){.start = start, .end = lexer->at});
        return;
    }
    vgk_source_edit(design, lexer->source,
                    (struct edit){.start = written.start, .end = lexer->at, .included = file});
    read_file(state, file);
}

static void read_condition(struct design *design, struct lexer *lexer,
                           const struct token *directive, struct conditions *conditions) {
    bool opens = vgk_token_is(directive, "`ifdef `ifndef"), holds = true;
    if (opens || vgk_token_is(directive, "`elsif")) {
        struct token name = vgk_lex(lexer);
        holds = (vgk_map_find(&design->macros, name.start, name.size) != nullptr) !=
                vgk_token_is(directive, "`ifndef");
    }
    conditions->open += opens;
    if (!conditions->skipping_at && (!opens || !holds)) {
        conditions->skipping_at = conditions->open;
        conditions->taken = !opens;
    }
    bool ends = vgk_token_is(directive, "`endif");
    if (conditions->skipping_at == conditions->open && (ends || (holds && !conditions->taken)))
        conditions->skipping_at = 0;
    conditions->open -= ends && conditions->open;
}

/* Passes "none" or "1 ns / 1 ps". */
static void skip_setting(struct lexer *lexer) {
    bool times = vgk_lex(lexer).kind == TOKEN_NUMBER;
    while (times && lexer->at < lexer->end && strchr("01munpfs/ \t", *lexer->at) &&
           !(lexer->at[0] == '/' && strchr("/*", lexer->at[1])))
        lexer->at++;
}

static void read_directive(struct preprocessor *state, struct lexer *lexer,
                           const struct token *token) {
    struct design *design = state->design;
    if (vgk_token_is(token, "`define")) {
        read_define(design, lexer);
    } else if (vgk_token_is(token, "`undef")) {
        struct token name = vgk_lex(lexer);
        vgk_map_put(&design->arena, &design->macros, vgk_token_text(design, &name), nullptr);
    } else if (vgk_token_is(token, "`include")) {
        read_include(state, lexer, token->start);
    } else if (vgk_token_is(token, "`timescale `default_nettype")) {
        /* Each would reach into the next file. With no time scale, a delay takes next to no time,
         * as in hardware. */
        skip_setting(lexer);
        vgk_source_edit(design, token->source,
                        (struct edit){.start = token->start, .end = lexer->at});
    } else {
        const struct macro *macro = find_macro(design, token);
        if (macro && macro->start)
            read_text(state, (struct lexer){macro->start, macro->end, nullptr, false});
    }
}

static void keep_token(struct preprocessor *state, const struct token *token) {
    struct design *design = state->design;
    if (token->kind == TOKEN_NAME && vgk_token_is(token, "module endmodule package endpackage"))
        state->in_module = *token->start != 'e';
    PUSH(&design->arena, design->tokens, *token);
}

static void read_text(struct preprocessor *state, struct lexer lexer) {
    struct design *design = state->design;
    if (++state->depth > MAX_NESTING)
        vgk_give_up(&design->arena, "look for a file or a macro that names itself",
                    "%s: includes and macros nest deeper than the limit of %d",
                    state->outermost->path, MAX_NESTING);
    struct conditions conditions = {};
    for (struct token token; (token = vgk_lex(&lexer)).kind != TOKEN_END;) {
        /* Directives cost more than other tokens, and can multiply. */
        state->steps += token.kind == TOKEN_DIRECTIVE ? 8 : 1;
        if (state->steps > VGK_SIM_MAX_TOKENS)
            vgk_give_up(&design->arena, "load large tables with $readmemh",
                        "%s: has more than the limit of %d tokens", state->outermost->path,
                        VGK_SIM_MAX_TOKENS);
        bool directive = token.kind == TOKEN_DIRECTIVE;
        if (directive && vgk_token_is(&token, "`ifdef `ifndef `elsif `else `endif"))
            read_condition(design, &lexer, &token, &conditions);
        else if (!conditions.skipping_at && directive)
            read_directive(state, &lexer, &token);
        else if (!conditions.skipping_at)
            keep_token(state, &token);
    }
    state->depth--;
}

void vgk_preprocess(struct design *design, struct source *source) {
    design->tokens.count = 0;
    vgk_tokens_add_margin(&design->arena, &design->tokens);
    read_file(&(struct preprocessor){.design = design, .outermost = source}, source);
    vgk_tokens_add_margin(&design->arena, &design->tokens);
}
