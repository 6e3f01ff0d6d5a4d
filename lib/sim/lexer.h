/* The tokens of Verilog and VHDL, as far as finding modules, ports and instances needs them. */
#ifndef VGAKIT_SIM_LEXER_H
#define VGAKIT_SIM_LEXER_H

#include "sim/arena.h"

enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, /* with its quotes */
    TOKEN_DIRECTIVE,
    TOKEN_SYMBOL,
};

struct token {
    const char *start;
    struct source *source; /* nullptr for what a macro gave, which cannot be edited */
    uint32_t size;
    uint8_t kind;
    bool vhdl; /* letter case does not count */
};

/* The text ends with a NUL, at `end` or later. */
struct lexer {
    const char *at, *end;
    struct source *source;
    bool vhdl;
};

struct token vgk_lex(struct lexer *lexer);

/* Whether the token is one of the words, which have spaces between them. */
bool vgk_token_is(const struct token *token, const char *words);
bool vgk_word_in(const char *word, const char *words);

/* Where a Verilog text has a name, in its letter case or else in another. Or an end token. */
struct token vgk_spelled_in(const char *text, const char *name);

static inline bool vgk_is_symbol(const struct token *token, char symbol) {
    return token->kind == TOKEN_SYMBOL && token->size == 1 && *token->start == symbol;
}

static inline const char *vgk_token_end(const struct token *token) {
    return token->start + token->size;
}

/* The calls below walk arrays that have TOKEN_MARGIN end tokens on each side. */
constexpr int TOKEN_MARGIN = 8;
typedef LIST(struct token) token_list;
void vgk_tokens_add_margin(struct arena *arena, token_list *tokens);

/* The token after this one, or after the bracket that closes it. Stays on an end token. */
const struct token *vgk_token_skip(const struct token *token);

/* The first of these words that is outside any brackets from here on, or the end. */
const struct token *vgk_token_find(const struct token *token, const char *words);

/* The first comma, semicolon or closing bracket that is outside any brackets from here on. */
const struct token *vgk_token_item_end(const struct token *token);

/* A constant expression's value, or NAN. The constants map names to doubles. */
double vgk_constant_value(const struct token *token, const struct map *constants);

#endif
