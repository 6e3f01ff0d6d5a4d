/* What a port's name says about it. */
#include "base/text.h"
#include "sim/design.h"
#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

bool vgk_name_has(const char *name, const char *words) {
    for (struct vgk_span rest = vgk_span_of(name), word; vgk_name_next_word(&rest, &word);) {
        if (vgk_token_is(&(struct token){word.start, nullptr, (uint32_t)vgk_span_size(word),
                                         TOKEN_NAME, true},
                         words))
            return true;
    }
    return false;
}

bool vgk_name_contains(const char *name, const char *parts) {
    for (size_t size; (size = strcspn(parts, " ")); parts += size + (parts[size] == ' ')) {
        for (const char *at = name; *at; at++) {
            if (strncasecmp(at, parts, size) == 0)
                return true;
        }
    }
    return false;
}

bool vgk_name_is_reset(const char *name) {
    if (vgk_name_contains(name, "first burst worst preset"))
        return false;
    return vgk_name_contains(name, "rst reset") || vgk_word_in(name, "res res_n resn nres") ||
           vgk_name_has(name, "clr clrn nclr aclr sclr clear");
}

bool vgk_name_is_active_low(const char *name) {
    size_t size = strlen(name);
    return vgk_name_has(name, "n ni neg low bar nclr clrn resn nres") ||
           vgk_name_contains(name, "rstn resetn nrst nreset rstb resetb") ||
           (size > 2 && vgk_name_is_reset(name) && vgk_word_in(name + size - 2, "_b _l"));
}

static double read_digits(const char **at, double *scale) {
    double value = 0;
    for (*scale = 1; vgk_is_digit(**at); (*at)++) {
        value = value * 10 + (**at - '0');
        *scale *= 10;
    }
    return value;
}

/* "CLK100MHZ", "clk_25_175" and "MAX10_CLK1_50". With no unit, only a usual frequency counts. */
double vgk_name_hz(const char *name) {
    static const double usual_mhz[] = {10, 12, 16, 20, 24,  25,  27,  32,  33,  36, 40,
                                       48, 50, 65, 74, 100, 108, 125, 148, 150, 200};
    double found = 0, scale;
    for (const char *at = name; *(at += strcspn(at, "0123456789"));) {
        bool family = at - name >= 3 && strncasecmp(at - 3, "max", 3) == 0;
        double whole = read_digits(&at, &scale), number = whole;
        bool has_unit = tolower((unsigned char)*at) == 'm';
        if (whole >= 10 && !family && *at && strchr("_pPmM", *at) && vgk_is_digit(at[1])) {
            at++;
            double fraction = read_digits(&at, &scale);
            number += fraction / scale;
        }
        const char *unit = at + (*at == '_');
        if (vgk_word_in(unit, "ms us ns"))
            continue;
        if (strncasecmp(unit, "khz", 3) == 0)
            return number * 1e3;
        if (!family && number < 2000 &&
            (has_unit || strncasecmp(unit, "mhz", 3) == 0 || vgk_word_in(unit, "m")))
            return round(number * 1e6);
        for (size_t i = 0; i < VGK_COUNT(usual_mhz) && !family && !found; i++)
            found = whole == usual_mhz[i] ? round(number * 1e6) : 0;
    }
    return found;
}
