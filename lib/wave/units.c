#include "wave/units.h"

#include <string.h>
#include <vgakit/units.h>

bool vgk_time_unit(struct vgk_span unit, int *exponent) {
    static const struct {
        const char *name;
        int exponent;
    } units[] = {
        {"\xC2\xB5s", -6},
        {"\xCE\xBCs", -6},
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
                             : nullptr;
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
