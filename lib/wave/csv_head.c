#include "wave/csv.h"

#include "wave/meaning.h"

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

/* A heading starts with a number where the channels have no other names. */
static bool names_time(struct vgk_span line, char separator) {
    for (struct vgk_span field; vgk_row_next_field(&line, separator, &field);)
        if (vgk_csv_names_time(field))
            return true;
    return false;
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
        head->separator = (char)(separator && !names_time(line, separator) ? separator : 0);
        head->count = head->separator ? count_fields(line, separator) : 0;
        head->rows = (struct vgk_span){line.start, end};
    }
    return head->separator;
}

/* A heading may also name columns at the end that are empty. */
static bool fits_rows(struct vgk_span line, const struct vgk_csv_head *head) {
    struct vgk_span rows = head->rows, row;
    int count = count_fields(line, head->separator), most = head->count;
    vgk_text_next_line(&rows, &row);
    while (head->separator != ' ' && row.end > row.start && *--row.end == head->separator)
        most++;
    return count >= head->count && count <= most;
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

static bool names_role(struct vgk_span line, char separator, enum vgk_role role) {
    for (struct vgk_span field; vgk_row_next_field(&line, separator, &field);)
        if (vgk_meaning_of_heading(field).role == role)
            return true;
    return false;
}

/* NumPy writes the heading as a comment. Only the names of the syncs tell it from other ones. */
static void find_commented_heading(struct vgk_span text, struct vgk_csv_head *head) {
    for (struct vgk_span line; vgk_text_next_line(&text, &line);) {
        if (!vgk_span_starts_with(line, "#"))
            continue;
        line.start++;
        if (fits_rows(line, head) && names_role(line, head->separator, VGK_ROLE_HSYNC) &&
            names_role(line, head->separator, VGK_ROLE_VSYNC))
            head->heading = line;
    }
}

bool vgk_csv_find_head(struct vgk_span text, struct vgk_csv_head *head) {
    struct vgk_span none = {text.start, text.start}, line, word;
    *head = (struct vgk_csv_head){.heading = none, .radixes = none, .channels = none};
    if (!find_rows(text, head))
        return false;
    for (text.end = head->rows.start; vgk_text_next_line(&text, &line);) {
        struct vgk_span rest = line;
        read_comment(line, head);
        if (!vgk_row_has_content(line) || !fits_rows(line, head))
            continue;
        if (vgk_text_next_word(&rest, COMMENT_MARKS, &word) && vgk_span_is(word, "Radix"))
            head->radixes = line;
        else if (head->heading.start == head->heading.end)
            head->heading = line;
    }
    if (head->heading.start == head->heading.end)
        find_commented_heading((struct vgk_span){none.start, head->rows.start}, head);
    line = head->heading;
    head->is_ila =
        vgk_row_next_field(&line, head->separator, &word) && vgk_span_is(word, "Sample in Buffer");
    return true;
}
