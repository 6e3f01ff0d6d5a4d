#include "wave/row.h"

#include "base/decimal.h"

#include <stdio.h>

/* "1.500e+01". The sign of the power tells it from hex. */
static bool is_scientific_whole(struct vgk_span field, int64_t *whole) {
    struct vgk_decimal number;
    return memchr(field.start, '+', vgk_span_size(field)) && vgk_decimal_take(&field, &number) &&
           field.start == field.end && vgk_decimal_in_units(number, 0, whole) &&
           (double)*whole == vgk_decimal_value(number);
}

struct vgk_span vgk_row_whole_number(struct vgk_span field, char scratch[VGK_NUMBER_BYTES]) {
    int64_t whole;
    if (is_scientific_whole(field, &whole))
        return (struct vgk_span){scratch, scratch + sprintf(scratch, "%lld", (long long)whole)};
    const char *end = field.end;
    while (end > field.start && end[-1] == '0')
        end--;
    return end > field.start && end[-1] == '.' ? (struct vgk_span){field.start, end - 1} : field;
}

bool vgk_row_has_content(struct vgk_span line) {
    const char *at = line.start;
    while (at < line.end && (vgk_is_blank(*at) || *at == '"' || *at == ',' || *at == '|'))
        at++;
    return at < line.end && *at != ';' && *at != '#';
}

bool vgk_row_take_stamp(struct vgk_span *line, struct vgk_span *number, struct vgk_span *unit) {
    const char *at = line->start, *end = line->end;
    while (at < end &&
           (vgk_is_blank(*at) || *at == '#')) /* Questa's transcript has "# " in front */
        at++;
    if (at == end || !vgk_is_digit(*at))
        return false;
    for (number->start = at; at < end && (vgk_is_digit(*at) || *at == '.' || *at == ',');)
        at++;
    number->end = at;
    for (unit->start = at = vgk_skip_blanks(at, end, ' '); at < end && (unsigned char)*at > ':';)
        at++;
    unit->end = at;
    at = vgk_skip_blanks(at, end, ' ');
    line->start = at + (at < end && *at == ':');
    return true;
}
