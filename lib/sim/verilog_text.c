/* Changes to a Verilog file's words that must come before it is scanned. They reach into macros. */
#include "base/text.h"
#include "sim/design.h"
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/path.h>

/* The simulators read every file as SystemVerilog, which has reserved these. */
static const char newer_keywords[] =
    "alias assert assume before bind bins bit break byte checker class clocking const constraint "
    "context continue cover cross dist do enum expect export extends extern final global "
    "implements import inside int interface intersect let local logic longint matches new null "
    "package packed priority process program property protected pure rand randc randomize ref "
    "restrict return sequence shortint soft solve static string strong struct super tagged this "
    "type union unique until var virtual void weak wildcard with within";

static struct lexer lexer_of(struct source *source) {
    return (struct lexer){source->text, source->text + source->size, source, false};
}

/* Whether the middle of three tokens can only be the name of a net, a parameter or an instance. */
static bool is_declared(const struct token *before, const struct token *after) {
    if (vgk_is_symbol(after, '('))
        return before->kind == TOKEN_NAME && !vgk_is_verilog_keyword(before) &&
               !vgk_token_is(before, "function virtual new");
    return vgk_token_is(after, vgk_is_symbol(before, ']') ? ", ; ) = [" : ", ; ) =") &&
           vgk_token_is(before,
                        "] , reg wire integer input output inout parameter localparam signed");
}

static const char *keywords_used_as_names(struct design *design, struct source *source) {
    text_buffer names = {};
    struct lexer lexer = lexer_of(source);
    struct token before = {.start = ""}, word = before, earlier = before;
    for (struct token after; (after = vgk_lex(&lexer)).kind != TOKEN_END;
         earlier = before, before = word, word = after) {
        if (word.kind == TOKEN_NAME && after.kind == TOKEN_SYMBOL &&
            !vgk_is_symbol(&earlier, ':') &&
            (is_declared(&before, &after) ||
             (vgk_is_symbol(&before, '.') && vgk_token_is(&earlier, "( ,"))) &&
            vgk_token_is(&word, newer_keywords) &&
            !(names.count && vgk_token_is(&word, names.items)))
            vgk_text_print(&design->arena, &names, "%.*s ", (int)word.size, word.start);
    }
    return names.items;
}

/* An escaped name is the same name, and never a keyword. */
static void escape_keywords(struct design *design, struct source *source) {
    const char *names = keywords_used_as_names(design, source), *copied = source->text;
    if (!names)
        return;
    text_buffer text = {};
    struct lexer lexer = lexer_of(source);
    for (struct token word; (word = vgk_lex(&lexer)).kind != TOKEN_END;) {
        if (!vgk_token_is(&word, names))
            continue;
        vgk_text_print(&design->arena, &text, "%.*s\\%.*s ", (int)(word.start - copied), copied,
                       (int)word.size, word.start);
        copied = lexer.at;
    }
    vgk_text_add(&design->arena, &text, copied, (size_t)(lexer.end - copied));
    source->text = text.items;
    source->size = text.count;
}

static void cut_decimal(char *digits, size_t count, unsigned long bits) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!vgk_is_digit(digits[i]) && !strchr("_ \t", digits[i]))
            return;
        value = vgk_is_digit(digits[i]) ? value * 10 + (uint64_t)(digits[i] - '0') : value;
    }
    value &= bits < 64 ? ((uint64_t)1 << bits) - 1 : UINT64_MAX;
    for (size_t i = count; i-- > 0 && bits <= 64;) {
        if (!vgk_is_digit(digits[i]))
            continue;
        digits[i] = (char)('0' + value % 10);
        value /= 10;
    }
}

/* The language cuts 4'b11110 down to its size, where Verilator 5.006 refuses it. */
static void cut_number(char *based, size_t size, unsigned long bits) {
    size_t first = 2 + (tolower((unsigned char)based[1]) == 's');
    int base = tolower((unsigned char)based[first - 1]);
    unsigned long digit_bits = base == 'b' ? 1 : base == 'o' ? 3 : base == 'h' ? 4 : 0, taken = 0;
    if (base == 'd' && size > first)
        cut_decimal(based + first, size - first, bits);
    for (size_t i = size; digit_bits && i-- > first;) {
        if (!isalnum((unsigned char)based[i]))
            continue;
        based[i] = taken < bits ? based[i] : '0';
        taken += digit_bits;
    }
}

static void cut_numbers(struct source *source) {
    struct lexer lexer = lexer_of(source);
    for (struct token token, size = {}; (token = vgk_lex(&lexer)).kind != TOKEN_END; size = token) {
        if (token.kind == TOKEN_NUMBER && *token.start == '\'' && size.kind == TOKEN_NUMBER &&
            strspn(size.start, "0123456789") == size.size && vgk_token_end(&size) == token.start &&
            *size.start != '0' && *lexer.at != '?')
            cut_number(source->text + (token.start - source->text), token.size,
                       strtoul(size.start, nullptr, 10));
    }
}

/* Quartus takes a comma after a concatenation's last part. */
static void blank_last_commas(struct source *source) {
    struct lexer lexer = lexer_of(source);
    for (struct token token, last = {}; (token = vgk_lex(&lexer)).kind != TOKEN_END; last = token) {
        if (vgk_is_symbol(&token, '}') && vgk_is_symbol(&last, ','))
            source->text[last.start - source->text] = ' ';
    }
}

void vgk_verilog_prepare(struct design *design, struct source *source) {
    cut_numbers(source);
    blank_last_commas(source);
    if (vgk_word_in(vgk_path_extension(source->path), "v vh"))
        escape_keywords(design, source);
}
