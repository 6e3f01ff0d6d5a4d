/* The text log that course testbenches print: "120 ns: 1 1 000 111 00". */
#include "wave/table.h"

#include <math.h>
#include <string.h>

enum { SYNCS = 2, PACKED_COLUMNS = 3, PLAIN_COLUMNS = 5 };

struct shape {
    bool has_unit;
    int count;
    int widths[PLAIN_COLUMNS];
};

/* Widens the shape to fit the line, if that is a row. */
static bool fit_row(struct vgk_span line, struct shape *shape) {
    struct vgk_span number, unit, field;
    struct shape own = {};
    int exponent;
    if (!vgk_row_take_stamp(&line, &number, &unit))
        return false;
    own.has_unit = vgk_time_unit(unit, &exponent);
    if (!own.has_unit && (unit.start != unit.end || line.start[-1] != ':'))
        return false;
    for (; vgk_row_next_field(&line, ' ', &field); own.count++) {
        struct vgk_change bits;
        int width = (int)vgk_span_size(field);
        if (own.count == PLAIN_COLUMNS || !vgk_parse_bits(field, &bits) ||
            width > (own.count < SYNCS ? 1 : 64))
            return false;
        own.widths[own.count] = width > shape->widths[own.count] ? width : shape->widths[own.count];
    }
    if (shape->count ? own.count != shape->count
                     : own.count != PLAIN_COLUMNS && own.count != PACKED_COLUMNS)
        return false;
    *shape = own;
    return true;
}

static bool declare_columns(struct vgk_source *source, const struct shape *shape,
                            struct vgk_table *table, struct vgk_error *error) {
    const char *const names[] = {"hsync", "vsync", shape->count == PACKED_COLUMNS ? "rgb" : "red",
                                 "green", "blue"};
    for (int i = 0; i < shape->count; i++) {
        struct vgk_span name = vgk_span_of(names[i]);
        table->columns[i] = (struct vgk_column){shape->widths[i], 2};
        if (!vgk_source_declare(source, name, shape->widths[i], (uint64_t)i + 1, true, error))
            return false;
    }
    return true;
}

bool vgk_log_open(struct vgk_source *source, struct vgk_span head, struct vgk_error *error) {
    struct shape shape = {};
    struct vgk_span rest = head, line;
    const char *first_row = nullptr;
    for (int i = 0; i < VGK_TABLE_HEAD_ROWS && vgk_text_next_line(&rest, &line); i++)
        if (fit_row(line, &shape) && !first_row)
            first_row = line.start;
    if (!first_row)
        return true;
    struct vgk_table *table = vgk_table_new(source, shape.count, error);
    if (!table)
        return false;
    table->separator = ' ';
    table->is_log = true;
    source->info.tick_s = shape.has_unit ? pow(10, VGK_TABLE_TICK_EXPONENT) : 0;
    source->info.clock_ticks[0] =
        vgk_table_clock_ticks(table, (struct vgk_span){first_row, head.end});
    vgk_table_start(source, head, first_row);
    return declare_columns(source, &shape, table, error);
}
