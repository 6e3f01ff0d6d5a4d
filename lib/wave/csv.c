/* The columns of a CSV: their names, widths and radixes. */
#include "wave/csv.h"

#include "wave/meaning.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a column's first values look like. */
struct look {
    size_t shortest, longest;
    bool beyond_bits, like_hex;
    int values, strays;
};

/* An empty cell, "NaN" or "n/a" says nothing about a column, and is refused with its line. */
static bool is_stray(struct vgk_span field) {
    for (const char *at = field.start; at < field.end; at++)
        if (!isxdigit((unsigned char)*at) && !strchr("+-.,xXzZuUwWlLhH", *at))
            return true;
    return field.start == field.end;
}

static void look_at(struct vgk_span field, struct look *look) {
    struct vgk_change bits;
    size_t size = vgk_span_size(field);
    if (is_stray(field)) {
        look->strays++;
        return;
    }
    look->values++;
    look->shortest = !look->shortest || size < look->shortest ? size : look->shortest;
    look->longest = size > look->longest ? size : look->longest;
    look->beyond_bits |= !vgk_parse_bits(field, &bits);
    look->like_hex |= size > 1 && *field.start == '0';
    for (const char *at = field.start; at < field.end; at++)
        look->like_hex |= (*at >= 'a' && *at <= 'f') || (*at >= 'A' && *at <= 'F');
}

static void look_at_rows(const struct vgk_csv_head *head, struct look *looks) {
    struct vgk_span rows = head->rows, line, field;
    char scratch[VGK_NUMBER_BYTES];
    for (int row = 0; row < VGK_TABLE_HEAD_ROWS && vgk_text_next_line(&rows, &line); row++) {
        int count = vgk_row_has_content(line) ? head->count : 0;
        for (int i = 0; i < count && vgk_row_next_field(&line, head->separator, &field); i++)
            look_at(vgk_row_whole_number(field, scratch), &looks[i]);
    }
    for (int i = 0; i < head->count; i++)
        looks[i].beyond_bits |= looks[i].strays >= looks[i].values;
}

/* 0 for one that holds no numbers, such as ASCII. */
static int radix_named(struct vgk_span name) {
    static const struct {
        const char *name;
        int radix;
    } known[] = {{"HEX", 16}, {"BINARY", 2}, {"OCTAL", 8}, {"UNSIGNED", 10}, {"SIGNED", 10}};
    for (size_t i = 0; i < VGK_COUNT(known); i++)
        if (vgk_span_is(name, known[i].name))
            return known[i].radix;
    return 0;
}

/* Binary and hex are written with all their digits, and decimal is not. */
static int radix_by_look(const struct vgk_csv_head *head, const struct look *look, int width) {
    if (!look->beyond_bits && look->longest == (size_t)width)
        return 2;
    bool is_full = look->shortest == look->longest && look->longest == ((size_t)width + 3) / 4;
    return look->like_hex || (head->is_ila && is_full && width > 4) ? 16 : 10;
}

/* A bus shows its width in its name, or by the length of its binary values. A color that does
 * neither stays a pin, so that its first large value gets a message and not a black picture. */
static bool declare_column(struct vgk_source *source, const struct vgk_csv_head *head, int column,
                           struct vgk_span name, struct vgk_span radix_name,
                           const struct look *look, struct vgk_error *error) {
    bool is_binary = !look->beyond_bits && look->shortest == look->longest;
    bool is_bare_bus = is_binary && look->longest > 1 && name.end[-1] != ']';
    if (!vgk_source_declare(source, name, is_bare_bus ? (int)look->longest : -1,
                            (uint64_t)column + 1, true, error))
        return false;
    struct vgk_signal *signal = &source->signals[source->count - 1];
    struct vgk_signal named = vgk_source_signal(source, source->count - 1);
    struct vgk_table *table = source->layout;
    int radix = radix_name.start != radix_name.end ? radix_named(radix_name)
                                                   : radix_by_look(head, look, signal->width);
    table->columns[column] = (struct vgk_column){signal->width, radix};
    if (!radix || (signal->width == 1 && (look->beyond_bits || look->longest > 1) &&
                   vgk_meaning_of(&named, 0).role == VGK_ROLE_NONE))
        signal->width = 0;
    return true;
}

static bool is_bookkeeping(const struct vgk_csv_head *head, struct vgk_span name) {
    return head->is_ila && (vgk_span_is(name, "Sample in Window") || vgk_span_is(name, "TRIGGER"));
}

/* sigrok heads each column "logic", or not at all, and names the channels in a comment. */
static bool declare_columns(struct vgk_source *source, struct vgk_csv_head head,
                            const struct look *looks, struct vgk_error *error) {
    const struct vgk_table *table = source->layout;
    char number[VGK_NUMBER_BYTES] = "";
    for (int column = 0; column < head.count; column++) {
        struct vgk_span name = {}, radix_name = {}, channel;
        vgk_row_next_field(&head.heading, head.separator, &name);
        vgk_row_next_field(&head.radixes, head.separator, &radix_name);
        if (column == table->time_column || is_bookkeeping(&head, name))
            continue;
        bool is_named = name.start != name.end && !vgk_span_is(name, "logic");
        if (vgk_text_next_word(&head.channels, ",;\t\"", &channel) && !is_named)
            name = vgk_span_trim(channel);
        else if (!is_named)
            name.end = name.start;
        if (name.start == name.end)
            name = (struct vgk_span){number, number + sprintf(number, "D%zu", source->count)};
        if (!declare_column(source, &head, column, name, radix_name, &looks[column], error))
            return false;
    }
    return true;
}

static bool check_digital(const struct vgk_source *source, struct vgk_span rows,
                          struct vgk_error *error) {
    for (size_t i = 0; i < source->count; i++)
        if (source->signals[i].width)
            return true;
    struct vgk_span row = rows;
    char excerpt[VGK_EXCERPT_BYTES];
    vgk_text_next_line(&rows, &row);
    vgk_fail(error, "%s: no column holds logic levels, in rows such as '%s'", source->path,
             vgk_excerpt(row, excerpt));
    return vgk_hint(error, "export digital channels, as plain 0 and 1 and not as volts, and times "
                           "with no units or marks between thousands");
}

bool vgk_csv_open(struct vgk_source *source, struct vgk_span text, struct vgk_error *error) {
    struct vgk_csv_head head;
    if (!vgk_csv_find_head(text, &head))
        return true;
    if (head.count > VGK_MAX_TABLE_COLUMNS) {
        vgk_fail(error, "%s: more than the limit of %d columns", source->path,
                 VGK_MAX_TABLE_COLUMNS);
        return vgk_hint(error, "export only the video signals");
    }
    struct vgk_table *table = vgk_table_new(source, head.count, error);
    struct look *looks = table ? calloc((size_t)head.count, sizeof *looks) : nullptr;
    if (!looks)
        return vgk_fail_memory(error);
    table->separator = head.separator;
    table->time_column = vgk_csv_time_column(&head);
    look_at_rows(&head, looks);
    bool declared = declare_columns(source, head, looks, error);
    free(looks);
    vgk_csv_set_time(&head, source);
    vgk_table_start(source, text, head.rows.start);
    return declared && check_digital(source, head.rows, error);
}
