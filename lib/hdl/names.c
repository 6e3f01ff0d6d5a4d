#include "hdl/names.h"
#include "base/text.h"
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <vgakit/path.h>

/* Its paragraphs: Verilog and SystemVerilog keywords, VHDL keywords, VHDL's standard names, C and
 * C++ keywords, and C's standard names. */
static const char reserved_words_txt[] = {
#embed "templates/reserved_words.txt" suffix(, 0)
};

/* Leaves room for the suffixes that make a name free. */
constexpr int MAX_STEM_BYTES = 96;

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_letter_or_digit(char c) {
    return is_letter(c) || vgk_is_digit(c);
}

static bool is_reserved(const char *name) {
    char lower[VGK_NAME_BYTES] = {};
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)(is_letter(name[i]) ? name[i] | 0x20 : name[i]);
    for (const char *at = reserved_words_txt; (at = strstr(at, lower)); at++)
        if ((at == reserved_words_txt || at[-1] <= ' ') && at[length] <= ' ')
            return true;
    return false;
}

static bool is_taken(const char *name, const char *const *taken) {
    for (; taken && *taken; taken++)
        if (strcasecmp(name, *taken) == 0)
            return true;
    return false;
}

/* VHDL is the strictest: a letter first, and underscores only singly and between other things. */
static void make_identifier(char name[VGK_NAME_BYTES], const char *text, size_t text_length,
                            const char *const *taken) {
    size_t length = 0;
    bool gap = false;
    for (size_t i = 0; i < text_length && length < MAX_STEM_BYTES; i++) {
        if (!is_letter_or_digit(text[i])) {
            gap = length > 0;
            continue;
        }
        if (length == 0 && !is_letter(text[i])) {
            name[length++] = 'm';
            gap = true;
        }
        if (gap)
            name[length++] = '_';
        name[length++] = text[i];
        gap = false;
    }
    if (length == 0)
        length = (size_t)snprintf(name, VGK_NAME_BYTES, "unnamed");
    name[length] = '\0';
    for (int attempt = 1; is_reserved(name) || is_taken(name, taken); attempt++)
        snprintf(name + length, VGK_NAME_BYTES - length, "_%d", attempt);
}

void vgk_identifier(char name[VGK_NAME_BYTES], const char *text, const char *const *taken) {
    make_identifier(name, text, strlen(text), taken);
}

void vgk_identifier_from_path(char name[VGK_NAME_BYTES], const char *path,
                              const char *const *taken) {
    const char *start = vgk_path_name(path);
    make_identifier(name, start, (size_t)(vgk_path_extension(path) - start), taken);
}

/* Plain ASCII only, since VHDL-93 refuses some bytes of UTF-8 even in a comment. The other
 * characters that go are the comment marks of MIF, C and Verilog, line continuations and the
 * trigraph for one, macro marks, and the braces that Tcl counts inside comments. */
void vgk_comment_text(char *comment, size_t size, const char *text) {
    size_t length = 0;
    for (; *text && length + 1 < size; text++) {
        unsigned char c = (unsigned char)*text;
        bool continues_letter = (c & 0xC0) == 0x80 && length > 0 && comment[length - 1] == '_';
        if (!continues_letter)
            comment[length++] = (char)(c < ' ' || c > '~' || strchr("*\\?%`{}$", c) ? '_' : c);
    }
    if (size > 0)
        comment[length] = '\0';
}
