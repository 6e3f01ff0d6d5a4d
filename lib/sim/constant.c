/* Evaluates the integer expressions that give ports their widths. */
#include "sim/lexer.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

struct reader {
    const struct token *at;
    const struct map *constants;
    int depth;
};

/* From the loosest to the tightest. */
static const char *const operators[] = {
    "||", "&&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %", "**"};

static double read_choice(struct reader *reader);

static bool accept(struct reader *reader, const char *words) {
    bool found = vgk_token_is(reader->at, words);
    reader->at += found;
    return found;
}

static double number_value(const struct token *token) {
    const char *at = token->start;
    int radix = 10;
    if (*at == '\'') {
        at += 1 + (tolower((unsigned char)at[1]) == 's');
        int base = tolower((unsigned char)*at);
        radix = base == 'b' ? 2 : base == 'o' ? 8 : base == 'h' ? 16 : 10;
        at += isalpha(base) != 0;
    }
    double value = 0;
    for (; at < vgk_token_end(token); at++) {
        int c = tolower((unsigned char)*at);
        int digit = isdigit(c) ? c - '0' : isalpha(c) ? c - 'a' + 10 : radix;
        if (c != '_' && c != ' ')
            value = digit < radix ? value * radix + digit : NAN;
    }
    return value;
}

static double read_name(struct reader *reader) {
    if (vgk_token_is(reader->at + 1, "::") && reader->at[2].kind == TOKEN_NAME)
        reader->at += 2;
    const struct token *name = reader->at++;
    const double *value = vgk_map_find(reader->constants, name->start, name->size);
    return value && !vgk_token_is(reader->at, "( [") ? *value : NAN;
}

static double read_operand(struct reader *reader) {
    double sign = accept(reader, "-") ? -1 : 1;
    bool logarithm = accept(reader, "$clog2");
    if (accept(reader, "(")) {
        double value = read_choice(reader);
        if (logarithm)
            value = value <= 1 ? 0 : ceil(log2(value));
        return accept(reader, ")") ? sign * value : NAN;
    }
    if (reader->at->kind == TOKEN_NAME)
        return sign * read_name(reader);
    if (reader->at->kind != TOKEN_NUMBER)
        return NAN;
    reader->at += reader->at[1].kind == TOKEN_NUMBER;
    return sign * number_value(reader->at++);
}

static double apply(const struct token *symbol, double a, double b) {
    bool doubled = symbol->size == 2 && symbol->start[0] == symbol->start[1];
    bool or_equal = symbol->size == 2 && a == b;
    switch (isnan(a) || isnan(b) ? 0 : *symbol->start) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return doubled ? pow(a, b) : a * b;
    case '/':
        return b == 0 ? NAN : trunc(a / b);
    case '%':
        return fmod(a, b);
    case '<':
        return doubled ? a * exp2(b) : a < b || or_equal;
    case '>':
        return doubled ? floor(a * exp2(-b)) : a > b || or_equal;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '&':
        return a != 0 && b != 0;
    case '|':
        return a != 0 || b != 0;
    default:
        return NAN;
    }
}

static double read_level(struct reader *reader, size_t level) {
    if (level == VGK_COUNT(operators))
        return read_operand(reader);
    double value = read_level(reader, level + 1);
    while (accept(reader, operators[level])) {
        const struct token *symbol = reader->at - 1;
        value = apply(symbol, value, read_level(reader, level + 1));
    }
    return value;
}

static double read_choice(struct reader *reader) {
    if (reader->depth == MAX_DEPTH)
        return NAN;
    reader->depth++;
    double value = read_level(reader, 0);
    if (accept(reader, "?")) {
        double chosen = read_choice(reader);
        double other = accept(reader, ":") ? read_choice(reader) : NAN;
        value = isnan(value) ? NAN : value != 0 ? chosen : other;
    }
    reader->depth--;
    return value;
}

double vgk_constant_value(const struct token *token, const struct map *constants) {
    struct reader reader = {token, constants, 0};
    double value = read_choice(&reader);
    bool whole = reader.at->kind == TOKEN_END || vgk_token_is(reader.at, ": ] , ; ) downto to");
    return whole ? value : NAN;
}
