#include "base/text.h"
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/units.h>

/* A unit is worth factor * 10^exponent of the result's unit. */
struct unit {
    const char *name;
    int exponent;
    unsigned factor;
};

/* Worth digits * 10^exponent. strtod would round, and would follow the caller's locale. */
struct decimal {
    uint64_t digits;
    int exponent;
};

/* Returns what follows the number, or NULL where there is none. */
static const char *read_decimal(const char *text, struct decimal *number) {
    *number = (struct decimal){0};
    bool fraction = false, any_digit = false;
    for (; isdigit((unsigned char)*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
            continue;
        }
        any_digit = true;
        bool fits = number->digits <= (UINT64_MAX - 9) / 10;
        if (fits)
            number->digits = number->digits * 10 + (uint64_t)(*text - '0');
        number->exponent += !fits - fraction;
    }
    if (tolower((unsigned char)*text) == 'e') {
        char *end;
        long power = strtol(text + 1, &end, 10);
        if (end == text + 1 || power < -99 || power > 99)
            return NULL;
        number->exponent += (int)power;
        text = end;
    }
    return any_digit ? text : NULL;
}

static bool scale(struct decimal number, const struct unit *unit, uint64_t *value) {
    if (number.digits > (UINT64_MAX - 5) / unit->factor)
        return false;
    *value = number.digits * unit->factor;
    for (int power = number.exponent + unit->exponent; power != 0; power += power < 0 ? 1 : -1) {
        if (power > 0 && *value > UINT64_MAX / 10)
            return false;
        *value = power > 0 ? *value * 10 : (*value + (power == -1 ? 5 : 0)) / 10;
    }
    return true;
}

/* Zero needs no unit. */
static bool parse_quantity(const char *text, const char *kind, const struct unit *units,
                           uint64_t *value, struct vgk_error *error) {
    struct decimal number;
    const char *rest = read_decimal(text + strspn(text, " \t"), &number);
    if (!rest)
        return vgk_fail(error, "'%.80s' is not a %s", text, kind);
    struct vgk_span name = vgk_span_trim((struct vgk_span){rest, rest + strlen(rest)});
    bool bare = vgk_span_size(name) == 0;
    for (const struct unit *unit = units; unit->name; unit++) {
        if (vgk_span_is(name, unit->name) || (bare && number.digits == 0))
            return scale(number, unit, value) ||
                   vgk_fail(error, "the %s '%.80s' is too large", kind, text);
    }
    const char *cause = *rest == ',' ? "a comma in place of a decimal point"
                        : bare       ? "no unit"
                                     : "an unknown unit";
    return vgk_fail(error, "the %s '%.80s' has %s", kind, text, cause);
}

bool vgk_parse_hz(const char *text, uint64_t *hz, struct vgk_error *error) {
    static const struct unit units[] = {{"", 0, 1},  {"Hz", 0, 1},  {"kHz", 3, 1}, {"k", 3, 1},
                                        {"M", 6, 1}, {"MHz", 6, 1}, {"GHz", 9, 1}, {0}};
    if (parse_quantity(text, "frequency", units, hz, error) &&
        (*hz > 0 || vgk_fail(error, "the frequency '%.80s' is under 1 Hz", text)))
        return true;
    return vgk_hint(error, "write it like 25.175MHz, with Hz, kHz, MHz or GHz");
}

bool vgk_parse_time_ps(const char *text, uint64_t *time_ps, struct vgk_error *error) {
    static const struct unit units[] = {
        {"ps", 0, 1}, {"ns", 3, 1}, {"us", 6, 1},   {"\xC2\xB5s", 6, 1}, {"\xCE\xBCs", 6, 1},
        {"ms", 9, 1}, {"s", 12, 1}, {"sec", 12, 1}, {"min", 13, 6},      {0}};
    return parse_quantity(text, "time", units, time_ps, error) ||
           vgk_hint(error, "write it like 16.7ms, with ps, ns, us, ms, s or min");
}

bool vgk_parse_int(const char *text, int64_t min, int64_t max, int64_t *value,
                   struct vgk_error *error) {
    char *end;
    errno = 0;
    long long number = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
    if (end == text || *end)
        vgk_fail(error, "'%.80s' is not a whole number", text);
    else if (errno || number < min || number > max)
        vgk_fail(error, "%.80s is out of range", text);
    else {
        *value = number;
        return true;
    }
    return vgk_hint(error, "give a whole number from %" PRId64 " to %" PRId64, min, max);
}
