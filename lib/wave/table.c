#include "wave/table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 128 << 10 };

struct row {
    struct vgk_span line, time, unit;
    struct vgk_span fields; /* those after a leading time */
};

/* False for a line that is passed over. */
static inline bool open_row(const struct vgk_table *table, struct vgk_span line, struct row *row) {
    *row = (struct row){.line = line, .fields = line};
    if (table->is_log)
        return vgk_row_take_stamp(&row->fields, &row->time, &row->unit);
    if (line.start == line.end || (!vgk_is_digit(*line.start) && !vgk_row_has_content(line)))
        return false;
    row->time = (struct vgk_span){line.end, line.end};
    for (int column = 0; column <= table->time_column; column++)
        vgk_row_next_field(&line, table->separator, &row->time);
    row->fields = table->time_column == 0 ? line : row->fields;
    return true;
}

static bool parse_time(const struct vgk_table *table, const struct row *row, uint64_t *time) {
    struct vgk_span text = row->time;
    struct vgk_decimal number;
    int exponent = table->tick_exponent, unit_exponent;
    int64_t ticks;
    if (row->unit.start != row->unit.end) {
        if (!vgk_time_unit(row->unit, &unit_exponent))
            return false;
        exponent = VGK_TABLE_TICK_EXPONENT - unit_exponent;
    }
    if (!vgk_decimal_take(&text, &number) || text.start != text.end ||
        !vgk_decimal_in_units(number, exponent, &ticks) || ticks < table->origin_ticks)
        return false;
    *time = (uint64_t)ticks - (uint64_t)table->origin_ticks;
    return *time <= VGK_MAX_TIME;
}

static int digit_value(char letter) {
    int small = letter | ('a' - 'A');
    return vgk_is_digit(letter)           ? letter - '0'
           : small >= 'a' && small <= 'f' ? small - 'a' + 10
                                          : 16;
}

/* Digits that are not the radix's make the whole value unknown, if they are such as X and Z. */
static bool parse_number(struct vgk_span digits, int radix, struct vgk_change *change) {
    change->value = change->unknown = 0;
    for (const char *at = digits.start; at < digits.end; at++) {
        struct vgk_change bit;
        int digit = digit_value(*at);
        if (digit < radix)
            change->value = change->value * (uint64_t)radix + (uint64_t)digit;
        else if (vgk_parse_bits((struct vgk_span){at, at + 1}, &bit) && bit.unknown)
            change->unknown = UINT64_MAX;
        else
            return false;
    }
    return digits.start < digits.end;
}

static inline bool parse_value(struct vgk_column column, struct vgk_span field,
                               struct vgk_change *change) {
    size_t size = vgk_span_size(field);
    uint64_t mask = column.width < 64 ? (UINT64_C(1) << column.width) - 1 : UINT64_MAX;
    if (size == 1 && (*field.start | 1) == '1') {
        change->value = *field.start & 1;
        change->unknown = 0;
        return true;
    }
    if (size > 2 && field.start[0] == '0' && field.start[1] == 'x' && column.radix != 2)
        field.start += 2, column.radix = 16;
    bool negative = size > 1 && *field.start == '-' && column.radix == 10;
    field.start += negative;
    if (column.radix == 2 ? !vgk_parse_bits(field, change)
                          : !parse_number(field, size == 1 ? 16 : column.radix, change))
        return false;
    bool fits = change->value <= mask;
    change->value = (negative ? 0 - change->value : change->value) & mask;
    return fits;
}

struct parser {
    const struct vgk_table *table;
    struct vgk_block *block;
    struct vgk_change *states; /* by column, as last reported */
    struct row latest;
    uint64_t rows;
};

static bool take_time(struct parser *parser) {
    const struct row *row = &parser->latest;
    if (parser->table->time_column == VGK_NO_COLUMN && !parser->table->is_log) {
        parser->block->end_time = parser->rows;
        return true;
    }
    return parse_time(parser->table, row, &parser->block->end_time) ||
           vgk_block_refuse(parser->block, row->line, "a row with a time",
                            "times count up from the first row's, to 100 days at most");
}

static bool refuse_value(const struct parser *parser, int column, struct vgk_span field) {
    char what[64];
    int width = parser->table->columns[column].width;
    snprintf(what, sizeof what, "a value of %d bit%s, in column %d", width, width == 1 ? "" : "s",
             column + 1 + parser->table->is_log);
    return vgk_block_refuse(parser->block, field, what,
                            parser->table->is_log
                                ? "print every bit of each value, as %b does and %0b does not"
                                : "export digital channels, and give each bus its range in the "
                                  "heading, as in red[3:0]");
}

/* Whether to report a change is hard to predict, so it is written down either way. */
static inline void note_value(struct vgk_block *block, struct vgk_change *state, uint64_t value,
                              uint64_t unknown) {
    block->changes[block->count] =
        (struct vgk_change){block->end_time, value, unknown, state->slot};
    block->count += ((value ^ state->value) | (unknown ^ state->unknown)) != 0;
    state->value = value;
    state->unknown = unknown;
}

static bool take_row(struct parser *parser) {
    const struct vgk_table *table = parser->table;
    struct vgk_block *block = parser->block;
    struct vgk_span fields = parser->latest.fields, field;
    char scratch[VGK_NUMBER_BYTES];
    if (!take_time(parser) || !VGK_RESERVE(block->changes, block->capacity,
                                           block->count + (size_t)table->count, &block->error))
        return false;
    for (int column = table->time_column == 0; column < table->count; column++) {
        struct vgk_change *state = &parser->states[column], change;
        if (state->slot != VGK_NO_SLOT && (fields.start[0] | 1) == '1' &&
            fields.start[1] == table->separator) {
            note_value(block, state, fields.start[0] & 1, 0);
            fields.start += 2;
            continue;
        }
        if (!vgk_row_next_field(&fields, table->separator, &field))
            return vgk_block_refuse(block, parser->latest.line, "a whole row",
                                    "every row needs as many values as the first one has");
        if (state->slot == VGK_NO_SLOT)
            continue;
        if (!parse_value(table->columns[column], field, &change) &&
            !parse_value(table->columns[column], vgk_row_whole_number(field, scratch), &change))
            return refuse_value(parser, column, field);
        note_value(block, state, change.value, change.unknown);
    }
    return fields.start == fields.end || !vgk_row_has_content(fields) ||
           vgk_block_refuse(block, parser->latest.line, "as short as the first row",
                            "a comma cannot both separate values and mark decimals");
}

/* Most rows of a capture repeat the one before, and only the last of those needs its time read. */
static bool take_rows(struct parser *parser) {
    struct vgk_block *block = parser->block;
    size_t size = vgk_span_size(block->text);
    char line_end = memchr(block->text.start, '\n', size) ? '\n' : '\r';
    for (const char *at = block->text.start; at < block->text.end; block->lines++) {
        const char *end = memchr(at, line_end, (size_t)(block->text.end - at));
        end = end ? end : block->text.end;
        struct row row;
        bool is_row = open_row(parser->table,
                               (struct vgk_span){at, end - (end > at && end[-1] == '\r')}, &row);
        at = end + 1;
        if (!is_row)
            continue;
        bool repeats = parser->rows && vgk_spans_equal(row.fields, parser->latest.fields);
        parser->latest = row;
        if (!repeats && !take_row(parser))
            return false;
        parser->rows++;
    }
    block->lines -= size && block->text.end[-1] != line_end;
    return !parser->rows || take_time(parser);
}

static bool parse_body(const struct vgk_source *source, struct vgk_block *block) {
    const struct vgk_table *table = source->layout;
    struct parser parser = {table, block,
                            .states = calloc((size_t)table->count, sizeof *parser.states)};
    if (!parser.states)
        return vgk_fail_memory(&block->error);
    /* No value has a bit that is both 1 and unknown, so the first row reports every column. */
    for (int column = 0; column < table->count; column++)
        parser.states[column] = (struct vgk_change){
            0, UINT64_MAX, UINT64_MAX, vgk_watch_find(&block->watch, (uint64_t)column + 1)};
    bool parsed = take_rows(&parser);
    free(parser.states);
    return parsed;
}

struct vgk_table *vgk_table_new(struct vgk_source *source, int columns, struct vgk_error *error) {
    struct vgk_table *table = calloc(1, sizeof *table + (size_t)columns * sizeof *table->columns);
    if (!table) {
        vgk_fail_memory(error);
        return nullptr;
    }
    table->count = columns;
    table->time_column = VGK_NO_COLUMN;
    source->body = (struct vgk_body_format){.parse = parse_body, .block_bytes = BLOCK_BYTES};
    source->layout = table;
    return table;
}

void vgk_table_start(struct vgk_source *source, struct vgk_span head, const char *first_row) {
    source->header_lines = vgk_count_line_ends((struct vgk_span){head.start, first_row});
    vgk_stream_skip(source->stream, (size_t)(first_row - head.start));
}

double vgk_table_clock_ticks(const struct vgk_table *table, struct vgk_span rows) {
    enum { START_UP_ROWS = 4, FEWEST_STEPS = 256 };
    uint64_t first = 0, before = 0, time, shortest = UINT64_MAX, longest = 0;
    int steps = -START_UP_ROWS;
    struct row row;
    for (struct vgk_span line; steps < VGK_TABLE_HEAD_ROWS && vgk_text_next_line(&rows, &line);) {
        if (!open_row(table, line, &row) || !parse_time(table, &row, &time))
            continue;
        if (++steps > 0) {
            shortest = time - before < shortest ? time - before : shortest;
            longest = time - before > longest ? time - before : longest;
        } else {
            first = time;
        }
        before = time;
    }
    bool steady = steps >= FEWEST_STEPS && longest - shortest <= shortest / 4;
    return steady ? (double)(before - first) / steps : 0;
}
