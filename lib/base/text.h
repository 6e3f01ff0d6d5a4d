/* Text files as editors save them. */
#ifndef VGAKIT_BASE_TEXT_H
#define VGAKIT_BASE_TEXT_H

#include <string.h>
#include <vgakit/error.h>

/* Part of a text, which need not end with a NUL. */
struct vgk_span {
    const char *start, *end;
};

/* The two values that "%.*s" takes. */
#define VGK_SPAN_PRINTED(span) (int)vgk_span_size(span), (span).start

static inline struct vgk_span vgk_span_of(const char *text) {
    return (struct vgk_span){text, text + strlen(text)};
}

static inline size_t vgk_span_size(struct vgk_span span) {
    return (size_t)(span.end - span.start);
}

static inline bool vgk_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* The text after any byte-order mark. UTF-16, which PowerShell writes, is refused by name. */
bool vgk_text_open(const char *path, const char *data, size_t size, struct vgk_span *text,
                   struct vgk_error *error);

/* Takes the first line off the text, without its LF, CRLF or CR. False at the text's end. */
bool vgk_text_next_line(struct vgk_span *text, struct vgk_span *line);

/* Takes the first word off the text, past any separators. False where no word is left. */
bool vgk_text_next_word(struct vgk_span *text, const char *separators, struct vgk_span *word);

/* The same for the name of a signal, whose words part at signs, digits and capitals: "iVGARed_10"
 * has i, VGA, Red and 10. One small letter after capitals stands alone, as in "RSTn". */
bool vgk_name_next_word(struct vgk_span *name, struct vgk_span *word);

struct vgk_span vgk_span_trim(struct vgk_span span);

static inline bool vgk_spans_equal(struct vgk_span a, struct vgk_span b) {
    return vgk_span_size(a) == vgk_span_size(b) && memcmp(a.start, b.start, vgk_span_size(a)) == 0;
}

bool vgk_span_starts_with(struct vgk_span span, const char *start);

/* Whatever the letter case. */
bool vgk_span_is(struct vgk_span span, const char *word);

#endif
