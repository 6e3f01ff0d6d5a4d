#include "base/decimal.h"
#include <math.h>

constexpr int64_t ROOM_FOR_A_DIGIT = INT64_MAX / 10 - 1;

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

static bool mark_at(const char *at, const char *end, bool plain) {
    return at < end && (plain ? *at == '.' : (*at == '.' || *at == ',') && digit_at(at + 1, end));
}

static inline bool take(struct vgk_span *text, bool plain, struct vgk_decimal *number) {
    const char *at = text->start, *end = text->end;
    bool minus = !plain && take_minus(&at, end), found = digit_at(at, end);
    int64_t digits = 0;
    int exponent = 0;
    for (; digit_at(at, end); at++) {
        if (digits <= ROOM_FOR_A_DIGIT)
            digits = digits * 10 + (*at - '0');
        else
            exponent++;
    }
    if (mark_at(at, end, plain)) {
        found |= digit_at(++at, end);
        for (; digit_at(at, end); at++) {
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

bool vgk_decimal_take(struct vgk_span *text, struct vgk_decimal *number) {
    return take(text, false, number);
}

bool vgk_decimal_take_plain(struct vgk_span *text, struct vgk_decimal *number) {
    return take(text, true, number);
}

bool vgk_decimal_shift(uint64_t *size, int power) {
    for (; power > 0 && *size; power--) {
        if (*size > UINT64_MAX / 10)
            return false;
        *size *= 10;
    }
    for (; power < 0 && *size; power++)
        *size = *size / 10 + (power == -1 && *size % 10 >= 5);
    return true;
}

bool vgk_decimal_in_units(struct vgk_decimal number, int exponent, int64_t *units) {
    uint64_t size = (uint64_t)(number.digits < 0 ? -number.digits : number.digits);
    if (!vgk_decimal_shift(&size, number.exponent - exponent) || size > INT64_MAX)
        return false;
    *units = number.digits < 0 ? -(int64_t)size : (int64_t)size;
    return true;
}

double vgk_decimal_value(struct vgk_decimal number) {
    return number.exponent < 0 ? (double)number.digits / pow(10, -number.exponent)
                               : (double)number.digits * pow(10, number.exponent);
}
