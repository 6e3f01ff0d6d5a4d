/* Decimal numbers, read exactly. strtod would round, and would follow the caller's locale. */
#ifndef VGAKIT_BASE_DECIMAL_H
#define VGAKIT_BASE_DECIMAL_H

#include "base/text.h"

#include <stdint.h>

/* digits * 10^exponent */
struct vgk_decimal {
    int64_t digits;
    int exponent;
};

/* Takes a number such as "-1.5", "1,5" or "4.2E-08" off the text. */
bool vgk_decimal_take(struct vgk_span *text, struct vgk_decimal *number);

/* The same with no sign and no comma, for what people type. It may end with its point. */
bool vgk_decimal_take_plain(struct vgk_span *text, struct vgk_decimal *number);

/* Multiplies by 10^power, to the nearest whole number. False where that does not fit. */
bool vgk_decimal_shift(uint64_t *size, int power);

/* The nearest whole number of units of 10^exponent. False where that does not fit. */
bool vgk_decimal_in_units(struct vgk_decimal number, int exponent, int64_t *units);

double vgk_decimal_value(struct vgk_decimal number);

#endif
