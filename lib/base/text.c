#include "base/text.h"
#include <ctype.h>
#include <string.h>
#include <strings.h>

bool vgk_span_starts_with(struct vgk_span span, const char *start) {
    return vgk_span_size(span) >= strlen(start) && memcmp(span.start, start, strlen(start)) == 0;
}

bool vgk_text_open(const char *path, const char *data, size_t size, struct vgk_span *text,
                   struct vgk_error *error) {
    struct vgk_span all = {data, data + size};
    *text = (struct vgk_span){data + (vgk_span_starts_with(all, "\xEF\xBB\xBF") ? 3 : 0), all.end};
    if (!vgk_span_starts_with(all, "\xFF\xFE") && !vgk_span_starts_with(all, "\xFE\xFF"))
        return true;
    vgk_fail(error, "%s: the text is UTF-16", path);
    return vgk_hint(error, "save it as UTF-8, or convert it with: iconv -f UTF-16 -t UTF-8");
}

bool vgk_text_next_line(struct vgk_span *text, struct vgk_span *line) {
    if (text->start == text->end)
        return false;
    const char *at = text->start;
    while (at < text->end && *at != '\n' && *at != '\r')
        at++;
    *line = (struct vgk_span){text->start, at};
    if (at < text->end && *at == '\r')
        at++;
    if (at < text->end && *at == '\n')
        at++;
    text->start = at;
    return true;
}

static bool is_one_of(char letter, const char *set) {
    return letter != '\0' && strchr(set, letter) != nullptr;
}

bool vgk_text_next_word(struct vgk_span *text, const char *separators, struct vgk_span *word) {
    while (text->start < text->end && is_one_of(*text->start, separators))
        text->start++;
    word->start = text->start;
    while (text->start < text->end && !is_one_of(*text->start, separators))
        text->start++;
    word->end = text->start;
    return word->start < word->end;
}

enum letter_kind { SIGN, DIGIT, CAPITAL, SMALL };

/* Letters beyond ASCII count as small, whatever the locale. */
static enum letter_kind kind_at(const char *at, const char *end) {
    if (at == end)
        return SIGN;
    if ((*at >= 'a' && *at <= 'z') || (unsigned char)*at >= 0x80)
        return SMALL;
    return *at >= 'A' && *at <= 'Z' ? CAPITAL : vgk_is_digit(*at) ? DIGIT : SIGN;
}

static const char *run_end(const char *at, const char *end, enum letter_kind kind) {
    while (at < end && kind_at(at, end) == kind)
        at++;
    return at;
}

bool vgk_name_next_word(struct vgk_span *name, struct vgk_span *word) {
    const char *end = name->end, *start = run_end(name->start, end, SIGN);
    enum letter_kind kind = kind_at(start, end);
    const char *stop = run_end(start, end, kind), *small_end = run_end(stop, end, SMALL);
    if (kind == CAPITAL && stop == start + 1)
        stop = small_end;
    else if (kind == CAPITAL && small_end - stop > 1)
        stop--;
    *word = (struct vgk_span){start, stop};
    name->start = stop;
    return start < stop;
}

struct vgk_span vgk_span_trim(struct vgk_span span) {
    while (span.start < span.end && isspace((unsigned char)*span.start))
        span.start++;
    while (span.start < span.end && isspace((unsigned char)span.end[-1]))
        span.end--;
    return span;
}

bool vgk_span_is(struct vgk_span span, const char *word) {
    return vgk_span_size(span) == strlen(word) && strncasecmp(span.start, word, strlen(word)) == 0;
}
