#include "timing/scan.h"

static char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

/* 16 for what is no digit. */
static unsigned digit_value(char letter) {
    if (letter >= '0' && letter <= '9')
        return (unsigned)(letter - '0');
    return lower(letter) >= 'a' && lower(letter) <= 'f' ? (unsigned)(lower(letter) - 'a' + 10) : 16;
}

static uint32_t clamp(uint64_t value) {
    return value > UINT32_MAX ? UINT32_MAX : (uint32_t)value;
}

static bool scan_digits(const char **cursor, unsigned base, uint32_t *value) {
    if (digit_value(**cursor) >= base)
        return false;
    for (*value = 0; digit_value(**cursor) < base; ++*cursor)
        *value = clamp((uint64_t)*value * base + digit_value(**cursor));
    return true;
}

bool vgk_scan_space(const char **cursor) {
    const char *start = *cursor;
    while (**cursor == ' ' || (**cursor >= '\t' && **cursor <= '\r'))
        ++*cursor;
    return *cursor != start;
}

bool vgk_scan_end(const char *cursor) {
    vgk_scan_space(&cursor);
    return !*cursor;
}

bool vgk_scan_word(const char **cursor, const char *word) {
    const char *at = *cursor;
    for (; *word; word++, at++)
        if (lower(*at) != *word)
            return false;
    *cursor = at;
    return true;
}

bool vgk_scan_is_name(const char *text, const char *name) {
    for (;; text++, name++) {
        while (vgk_scan_space(&text) || vgk_scan_word(&text, "-") || vgk_scan_word(&text, "_")) {
        }
        if (lower(*text) != *name || !*name)
            return !*text && !*name;
    }
}

bool vgk_scan_integer(const char **cursor, uint32_t *value) {
    const char *at = *cursor;
    if (!scan_digits(&at, vgk_scan_word(&at, "0x") ? 16 : 10, value))
        return false;
    *cursor = at;
    return true;
}

bool vgk_scan_decimal(const char **cursor, int places, uint64_t *value) {
    uint32_t whole;
    if (!scan_digits(cursor, 10, &whole))
        return false;
    bool fraction = vgk_scan_word(cursor, ".") || vgk_scan_word(cursor, ",");
    uint64_t tenths = whole;
    for (int place = 0; place <= places; place++) {
        bool more = fraction && digit_value(**cursor) < 10;
        tenths = tenths * 10 + (more ? digit_value(*(*cursor)++) : 0);
    }
    while (digit_value(**cursor) < 10)
        ++*cursor;
    *value = (tenths + 5) / 10;
    return true;
}

bool vgk_scan_rate(const char *text, struct vgk_size_rate *request) {
    if (vgk_scan_end(text))
        return true;
    vgk_scan_space(&text);
    if (vgk_scan_word(&text, "@") || vgk_scan_word(&text, "_"))
        vgk_scan_space(&text);
    uint64_t millihz;
    if (!vgk_scan_decimal(&text, 3, &millihz))
        return false;
    request->refresh_millihz = clamp(millihz);
    vgk_scan_space(&text);
    vgk_scan_word(&text, "hz");
    request->interlaced |= vgk_scan_word(&text, "i");
    return vgk_scan_end(text);
}

static bool scan_times_sign(const char **cursor) {
    vgk_scan_space(cursor);
    bool found = vgk_scan_word(cursor, "x") || vgk_scan_word(cursor, "\xC3\x97");
    vgk_scan_space(cursor);
    return found;
}

bool vgk_scan_size_rate(const char *text, struct vgk_size_rate *request) {
    vgk_scan_space(&text);
    if (!scan_digits(&text, 10, &request->width) || !scan_times_sign(&text) ||
        !scan_digits(&text, 10, &request->height))
        return false;
    request->interlaced = !vgk_scan_word(&text, "p") && vgk_scan_word(&text, "i");
    return vgk_scan_rate(text, request);
}
