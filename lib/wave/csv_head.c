#include "wave/csv.h"

#include <string.h>

#define COMMENT_MARKS " \t;#\""

/* Up to the last field that is not empty. */
static int count_fields(struct vgk_span line, char separator) {
    int count = 0;
    struct vgk_span field;
    for (int place = 1; vgk_row_next_field(&line, separator, &field); place++)
        count = field.start < field.end ? place : count;
    return count;
}

/* The separator of a row that starts with a number, or 0. A comma may be a decimal one. */
static char separator_of(struct vgk_span line) {
    for (const char *separator = "\t;|, "; *separator; separator++) {
        struct vgk_span rest = line, first;
        struct vgk_decimal number;
        if (vgk_row_next_field(&rest, *separator, &first) && vgk_decimal_take(&first, &number) &&
            first.start == first.end && vgk_row_has_content(rest))
            return *separator;
    }
    return 0;
}

/* A title may start with a number too, but then no row like it follows. */
static bool find_rows(struct vgk_span text, struct vgk_csv_head *head) {
    const char *end = text.end;
    for (struct vgk_span line; vgk_text_next_line(&text, &line);) {
        if (!vgk_row_has_content(line))
            continue;
        char separator = separator_of(line);
        if (separator && separator == head->separator)
            return true;
        head->separator = separator;
        head->count = separator ? count_fields(line, separator) : 0;
        head->rows = (struct vgk_span){line.start, end};
    }
    return head->separator;
}

static struct vgk_span after_colon(struct vgk_span text) {
    const char *colon = memchr(text.start, ':', vgk_span_size(text));
    return (struct vgk_span){colon ? colon + 1 : text.end, text.end};
}

static void read_comment(struct vgk_span line, struct vgk_csv_head *head) {
    struct vgk_span rest = line, word, value = after_colon(line);
    if (!vgk_text_next_word(&rest, COMMENT_MARKS ":,", &word))
        return;
    if (vgk_span_is(word, "Channels"))
        head->channels = value;
    /* "Samplerate:" is sigrok's spelling, and "Sample rate:" that of DSView and WaveForms. */
    bool is_sigrok = vgk_span_is(word, "Samplerate");
    bool is_rate =
        is_sigrok || (vgk_span_is(word, "Sample") && vgk_text_next_word(&rest, " :", &word) &&
                      vgk_span_is(word, "rate"));
    head->is_sigrok |= is_sigrok;
    if (is_rate && vgk_text_next_word(&value, ",;\t\"", &word))
        head->sample_hz = vgk_rate_hz(word);
}

bool vgk_csv_find_head(struct vgk_span text, struct vgk_csv_head *head) {
    struct vgk_span none = {text.start, text.start}, line, word;
    *head = (struct vgk_csv_head){.heading = none, .radixes = none, .channels = none};
    if (!find_rows(text, head))
        return false;
    for (text.end = head->rows.start; vgk_text_next_line(&text, &line);) {
        struct vgk_span rest = line;
        read_comment(line, head);
        if (!vgk_row_has_content(line) || count_fields(line, head->separator) != head->count)
            continue;
        if (vgk_text_next_word(&rest, COMMENT_MARKS, &word) && vgk_span_is(word, "Radix"))
            head->radixes = line;
        else if (head->heading.start == head->heading.end)
            head->heading = line;
    }
    line = head->heading;
    head->is_ila =
        vgk_row_next_field(&line, head->separator, &word) && vgk_span_is(word, "Sample in Buffer");
    return true;
}
