/* The fields in one line of a CSV or a text log. */
#ifndef VGAKIT_WAVE_ROW_H
#define VGAKIT_WAVE_ROW_H

#include "base/text.h"

static inline bool vgk_is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static inline const char *vgk_skip_blanks(const char *at, const char *end, char separator) {
    while (at < end && vgk_is_blank(*at) && (*at != separator || separator == ' '))
        at++;
    return at;
}

/* Takes a field off the row, without its blanks and quotes. False at the row's end. */
static inline bool vgk_row_next_field(struct vgk_span *row, char separator,
                                      struct vgk_span *field) {
    const char *at = vgk_skip_blanks(row->start, row->end, separator), *end = row->end;
    char other = (char)(separator == ' ' ? '\t' : separator);
    if (at == end)
        return false;
    const char *quote = *at == '"' ? memchr(at + 1, '"', (size_t)(end - at - 1)) : nullptr;
    field->start = at + (quote != nullptr);
    for (at = quote ? quote : at; at < end && *at != separator && *at != other;)
        at++;
    row->start = at + (at < end);
    for (field->end = quote ? quote : at;
         field->end > field->start && vgk_is_blank(field->end[-1]);)
        field->end--;
    return true;
}

/* The plain digits of a whole number that a numeric tool wrote as "3.0" or "3.000e+00". */
enum { VGK_NUMBER_BYTES = 24 };
struct vgk_span vgk_row_whole_number(struct vgk_span field, char scratch[VGK_NUMBER_BYTES]);

/* False for a comment, a blank line, and one of separators only. */
bool vgk_row_has_content(struct vgk_span line);

/* Takes the "120 ns:" off a line of a log, and gives its number and its unit, which may be empty.
 * False where the line does not start with a number. */
bool vgk_row_take_stamp(struct vgk_span *line, struct vgk_span *number, struct vgk_span *unit);

#endif
