#include "wave/decimal.h"

#include <math.h>
#include <string.h>
#include <vgakit/units.h>

#define ROOM_FOR_A_DIGIT (INT64_MAX / 10 - 1)

static bool digit_at(const char *at, const char *end) {
    return at < end && vgk_is_digit(*at);
}

static bool take_minus(const char **at, const char *end) {
    bool minus = *at < end && **at == '-';
    *at += minus || (*at < end && **at == '+');
    return minus;
}

static const char *take_exponent(const char *start, const char *end, int *exponent) {
    enum { MAX_EXPONENT = 1000 };
    if (start == end || (*start != 'e' && *start != 'E'))
        return start;
    const char *at = start + 1;
    bool minus = take_minus(&at, end);
    if (!digit_at(at, end))
        return start;
    int size = 0;
    for (; digit_at(at, end); at++)
        size = size < MAX_EXPONENT ? size * 10 + (*at - '0') : size;
    *exponent += minus ? -size : size;
    return at;
}

bool vgk_decimal_take(struct vgk_span *text, struct vgk_decimal *number) {
    const char *at = text->start, *end = text->end;
    bool minus = take_minus(&at, end), found = digit_at(at, end);
    int64_t digits = 0;
    int exponent = 0;
    for (; digit_at(at, end); at++) {
        if (digits <= ROOM_FOR_A_DIGIT)
            digits = digits * 10 + (*at - '0');
        else
            exponent++;
    }
    if (at < end && (*at == '.' || *at == ',') && digit_at(at + 1, end)) {
        for (at++, found = true; digit_at(at, end); at++) {
            if (digits <= ROOM_FOR_A_DIGIT) {
                digits = digits * 10 + (*at - '0');
                exponent--;
            }
        }
    }
    if (!found)
        return false;
    text->start = take_exponent(at, end, &exponent);
    *number = (struct vgk_decimal){minus ? -digits : digits, exponent};
    return true;
}

bool vgk_decimal_in_units(struct vgk_decimal number, int exponent, int64_t *units) {
    int64_t size = number.digits < 0 ? -number.digits : number.digits;
    int shift = number.exponent - exponent;
    for (; shift > 0 && size; shift--) {
        if (size > ROOM_FOR_A_DIGIT)
            return false;
        size *= 10;
    }
    for (; shift < 0 && size; shift++)
        size = (size + (shift == -1 ? 5 : 0)) / 10;
    *units = number.digits < 0 ? -size : size;
    return true;
}

double vgk_decimal_value(struct vgk_decimal number) {
    return number.exponent < 0 ? (double)number.digits / pow(10, -number.exponent)
                               : (double)number.digits * pow(10, number.exponent);
}

bool vgk_time_unit(struct vgk_span unit, int *exponent) {
    static const struct {
        const char *name;
        int exponent;
    } units[] = {
        {"\xC2\xB5s", -6},
        {"s", 0},
        {"sec", 0},
        {"seconds", 0},
        {"milliseconds", -3},
        {"microseconds", -6},
        {"nanoseconds", -9},
        {"picoseconds", -12},
        {"femtoseconds", -15},
    };
    /* A log has one on every line. */
    static const char prefixes[] = "munpf";
    const char *prefix = vgk_span_size(unit) == 2 && (unit.start[1] | ('a' - 'A')) == 's'
                             ? strchr(prefixes, unit.start[0] | ('a' - 'A'))
                             : NULL;
    if (prefix) {
        *exponent = -3 * (int)(prefix - prefixes + 1);
        return true;
    }
    for (size_t i = 0; i < VGK_COUNT(units); i++) {
        if (vgk_span_is(unit, units[i].name)) {
            *exponent = units[i].exponent;
            return true;
        }
    }
    return false;
}

double vgk_rate_hz(struct vgk_span text) {
    char rate[32] = "";
    uint64_t hz;
    struct vgk_error ignored;
    text = vgk_span_trim(text);
    if (vgk_span_size(text) < sizeof rate)
        memcpy(rate, text.start, vgk_span_size(text));
    return vgk_parse_hz(rate, &hz, &ignored) ? (double)hz : 0;
}
