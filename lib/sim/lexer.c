#include "sim/lexer.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_name_part(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$';
}

static const char *past_name(const char *at) {
    while (is_name_part(*at))
        at++;
    return at;
}

static const char *past(const char *at, const char *closing) {
    const char *found = strstr(at, closing);
    return found ? found + strlen(closing) : at + strlen(at);
}

static bool opens_attribute(const char *at) {
    return at[0] == '(' && at[1] == '*' && at[2 + strspn(at + 2, " \t\r\n")] != ')';
}

static const char *past_blanks(const char *at, const char *end, bool vhdl) {
    while (at < end) {
        if ((unsigned char)*at <= ' ')
            at++;
        else if (at[0] == (vhdl ? '-' : '/') && at[1] == at[0])
            at += strcspn(at, "\n");
        else if (at[0] == '/' && at[1] == '*')
            at = past(at + 2, "*/");
        else if (!vhdl && opens_attribute(at))
            at = past(at + 2, "*)");
        else
            break;
    }
    return at;
}

static const char *past_string(const char *at, bool vhdl) {
    for (at++; *at && *at != '"' && *at != '\n'; at++)
        at += !vhdl && at[0] == '\\' && at[1];
    return at + (*at == '"');
}

/* The part of a Verilog number from its apostrophe on. */
static const char *past_based_digits(const char *at) {
    const char *base = at + 1 + (at[1] == 's' || at[1] == 'S');
    if (*base && strchr("bodhBODH", *base))
        return past_name(base + 1 + strspn(base + 1, " \t"));
    return past_name(at + 1);
}

static const char *past_number(const char *at) {
    at = past_name(at);
    return at[0] == '.' && isdigit((unsigned char)at[1]) ? past_name(at + 1) : at;
}

static const char *past_symbol(const char *at, bool vhdl) {
    for (const char *pair = vhdl ? "=>:=<=" : "<<>><=>===!=&&||**::"; *pair; pair += 2) {
        if (at[0] == pair[0] && at[1] == pair[1])
            return at + 2;
    }
    return at + 1;
}

static enum token_kind take(const char **cursor, bool vhdl, bool after_name) {
    const char *at = *cursor;
    if (isdigit((unsigned char)*at)) {
        *cursor = past_number(at);
        return TOKEN_NUMBER;
    }
    if (is_name_part(*at) || (*at == '\\' && !vhdl && (unsigned char)at[1] > ' ')) {
        *cursor = *at == '\\' ? at + strcspn(at, " \t\r\n") : past_name(at);
        return TOKEN_NAME;
    }
    if (*at == '"') {
        *cursor = past_string(at, vhdl);
        return TOKEN_STRING;
    }
    if (*at == '`' && !vhdl) {
        *cursor = past_name(at + 1);
        return TOKEN_DIRECTIVE;
    }
    if (*at == '\'' && (!vhdl || (at[1] && at[2] == '\'' && !(after_name && at[1] == '(')))) {
        *cursor = vhdl ? at + 3 : past_based_digits(at);
        return TOKEN_NUMBER;
    }
    *cursor = past_symbol(at, vhdl);
    return TOKEN_SYMBOL;
}

struct token vgk_lex(struct lexer *lexer) {
    const char *start = past_blanks(lexer->at, lexer->end, lexer->vhdl);
    struct token token = {.start = start, .source = lexer->source, .vhdl = lexer->vhdl};
    bool adjoins = start == lexer->at;
    lexer->at = start;
    if (start < lexer->end)
        token.kind = take(&lexer->at, lexer->vhdl, adjoins);
    token.size = (uint32_t)(lexer->at - start);
    return token;
}

static bool is_among(const char *start, size_t size, const char *words, bool any_case) {
    for (const char *word = words; *word;) {
        const char *end = word;
        while (*end > ' ')
            end++;
        if ((size_t)(end - word) == size &&
            (any_case ? strncasecmp(word, start, size) : memcmp(word, start, size)) == 0)
            return true;
        word = end + (*end != '\0');
    }
    return false;
}

bool vgk_token_is(const struct token *token, const char *words) {
    return token->kind != TOKEN_END && is_among(token->start, token->size, words, token->vhdl);
}

bool vgk_word_in(const char *word, const char *words) {
    return *word && is_among(word, strlen(word), words, true);
}

struct token vgk_spelled_in(const char *text, const char *name) {
    struct lexer lexer = {text, text + strlen(text), nullptr, false};
    size_t size = strlen(name);
    struct token found = {.start = ""};
    for (struct token token; (token = vgk_lex(&lexer)).kind != TOKEN_END;) {
        if (token.size == size && strncmp(token.start, name, size) == 0)
            return token;
        if (!found.kind && token.size == size && strncasecmp(token.start, name, size) == 0)
            found = token;
    }
    return found;
}

void vgk_tokens_add_margin(struct arena *arena, token_list *tokens) {
    for (int i = 0; i < TOKEN_MARGIN; i++)
        PUSH(arena, *tokens, (struct token){.start = ""});
}

static int nesting_step(const struct token *token) {
    if (token->kind != TOKEN_SYMBOL)
        return 0;
    char c = *token->start;
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

const struct token *vgk_token_skip(const struct token *token) {
    for (long depth = 0; token->kind != TOKEN_END;) {
        depth += nesting_step(token++);
        if (depth <= 0)
            break;
    }
    return token;
}

const struct token *vgk_token_find(const struct token *token, const char *words) {
    while (token->kind != TOKEN_END && !vgk_token_is(token, words))
        token = vgk_token_skip(token);
    return token;
}

const struct token *vgk_token_item_end(const struct token *token) {
    while (token->kind != TOKEN_END && nesting_step(token) >= 0 && !vgk_token_is(token, ", ;"))
        token = vgk_token_skip(token);
    return token;
}
