/* Decimal numbers with their units, read exactly and whatever the locale. */
#ifndef VGAKIT_WAVE_DECIMAL_H
#define VGAKIT_WAVE_DECIMAL_H

#include "base/text.h"

#include <stdint.h>

/* digits * 10^exponent */
struct vgk_decimal {
    int64_t digits;
    int exponent;
};

/* Takes a number such as "-1.5", "1,5" or "4.2E-08" off the text. */
bool vgk_decimal_take(struct vgk_span *text, struct vgk_decimal *number);

/* The nearest whole number of units of 10^exponent. False where that does not fit. */
bool vgk_decimal_in_units(struct vgk_decimal number, int exponent, int64_t *units);

double vgk_decimal_value(struct vgk_decimal number);

/* The power of ten of a unit from "s" to "fs", or from "seconds" to "femtoseconds". */
bool vgk_time_unit(struct vgk_span unit, int *exponent);

/* A rate such as "24 MHz" or "24000000", or 0 where the text is none. */
double vgk_rate_hz(struct vgk_span text);

#endif
