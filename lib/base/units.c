#include "base/decimal.h"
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

static bool scale(struct vgk_decimal number, const struct unit *unit, uint64_t *value) {
    for (*value = (uint64_t)number.digits; *value > UINT64_MAX / unit->factor; number.exponent++)
        *value /= 10;
    *value *= unit->factor;
    return vgk_decimal_shift(value, number.exponent + unit->exponent);
}

/* Zero needs no unit. */
static bool parse_quantity(const char *text, const char *kind, const struct unit *units,
                           uint64_t *value, struct vgk_error *error) {
    struct vgk_decimal number;
    struct vgk_span rest = vgk_span_of(text + strspn(text, " \t"));
    if (!vgk_decimal_take_plain(&rest, &number))
        return vgk_fail(error, "'%.80s' is not a %s", text, kind);
    struct vgk_span name = vgk_span_trim(rest);
    bool bare = vgk_span_size(name) == 0;
    for (const struct unit *unit = units; unit->name; unit++) {
        if (vgk_span_is(name, unit->name) || (bare && number.digits == 0))
            return scale(number, unit, value) ||
                   vgk_fail(error, "the %s '%.80s' is too large", kind, text);
    }
    const char *cause = *rest.start == ',' ? "a comma in place of a decimal point"
                        : bare             ? "no unit"
                                           : "an unknown unit";
    return vgk_fail(error, "the %s '%.80s' has %s", kind, text, cause);
}

bool vgk_parse_hz(const char *text, uint64_t *hz, struct vgk_error *error) {
    static const struct unit units[] = {{"", 0, 1},  {"Hz", 0, 1},  {"kHz", 3, 1}, {"k", 3, 1},
                                        {"M", 6, 1}, {"MHz", 6, 1}, {"GHz", 9, 1}, {}};
    if (parse_quantity(text, "frequency", units, hz, error) &&
        (*hz > 0 || vgk_fail(error, "the frequency '%.80s' is under 1 Hz", text)))
        return true;
    return vgk_hint(error, "write it like 25.175MHz, with Hz, kHz, MHz or GHz");
}

bool vgk_parse_time_ps(const char *text, uint64_t *time_ps, struct vgk_error *error) {
    static const struct unit units[] = {
        {"ps", 0, 1}, {"ns", 3, 1}, {"us", 6, 1},   {"\xC2\xB5s", 6, 1}, {"\xCE\xBCs", 6, 1},
        {"ms", 9, 1}, {"s", 12, 1}, {"sec", 12, 1}, {"min", 13, 6},      {}};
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
