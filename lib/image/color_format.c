#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <vgakit/color_format.h>

static bool is_channel_size(char digit) {
    return digit >= '1' && digit <= '8';
}

static bool set_gray(struct vgk_color_format *format, enum vgk_color_kind kind, int bits) {
    format->kind = kind;
    format->bits = bits;
    memset(format->channel_bits, bits, 3);
    return true;
}

/* Three or four letters in any order, then a digit for each. */
static bool parse_channels(struct vgk_color_format *format) {
    static const char letters[] = "bgra";
    size_t count = strspn(format->name, letters);
    if (strlen(format->name) != 2 * count)
        return false;
    for (size_t i = count; i-- > 0;) {
        size_t channel = (size_t)(strchr(letters, format->name[i]) - letters);
        char digit = format->name[count + i];
        if (!is_channel_size(digit) || format->channel_bits[channel])
            return false;
        format->channel_bits[channel] = (uint8_t)(digit - '0');
        format->channel_shift[channel] = (uint8_t)format->bits;
        format->bits += digit - '0';
    }
    format->kind = VGK_COLOR_RGB;
    return format->channel_bits[0] && format->channel_bits[1] && format->channel_bits[2];
}

static bool parse_name(struct vgk_color_format *format) {
    char *name = format->name;
    if (strcmp(name, "mask") == 0)
        return set_gray(format, VGK_COLOR_MASK, 1);
    if (strncmp(name, "grey", 4) == 0)
        name[2] = 'a';
    if (strncmp(name, "gray", 4) == 0 && is_channel_size(name[4]) && !name[5])
        return set_gray(format, VGK_COLOR_GRAY, name[4] - '0');
    return parse_channels(format);
}

bool vgk_color_format_parse(const char *name, struct vgk_color_format *format,
                            struct vgk_error *error) {
    static const char *const common[] = {"rgb444",   "rgb332", "rgb222", "rgb333",   "rgb555",
                                         "rgb565",   "rgb888", "bgr444", "argb1555", "argb4444",
                                         "argb8888", "gray1",  "gray4",  "gray8",    "mask"};
    struct vgk_color_format parsed = {};
    for (size_t i = 0; name[i] && i + 1 < sizeof parsed.name; i++)
        parsed.name[i] = (char)tolower((unsigned char)name[i]);
    if (!parse_name(&parsed))
        return vgk_fail_unknown(error, "color format", name, common, VGK_COUNT(common));
    *format = parsed;
    return true;
}

uint32_t vgk_color_encode(const struct vgk_color_format *format, vgk_argb color, bool truncate) {
    if (format->kind != VGK_COLOR_RGB)
        color = vgk_color_luma(color) * 0x010101u;
    uint32_t word = 0;
    for (int channel = 0; channel < 4; channel++) {
        unsigned bits = format->channel_bits[channel], value = color >> 8 * channel & 255;
        unsigned level = truncate ? value >> (8 - bits) : (value * ((1u << bits) - 1) + 127) / 255;
        word |= level << format->channel_shift[channel];
    }
    return word;
}

vgk_argb vgk_color_decode(const struct vgk_color_format *format, uint32_t word) {
    vgk_argb color = 0;
    for (int channel = 0; channel < 4; channel++) {
        unsigned bits = format->channel_bits[channel];
        unsigned level = word >> format->channel_shift[channel] & ((1u << bits) - 1);
        color |= (vgk_argb)(bits ? vgk_level_widen(level, bits) : 255) << 8 * channel;
    }
    return color;
}

static bool parse_color_name(const char *text, vgk_argb *color) {
    static const char *const names[] = {"black", "blue",    "green",  "cyan",
                                        "red",   "magenta", "yellow", "white"};
    for (unsigned i = 0; i < VGK_COUNT(names); i++) {
        if (strcasecmp(text, names[i]) == 0) {
            *color = VGK_OPAQUE | ((i & 4) << 14 | (i & 2) << 7 | (i & 1)) * 255;
            return true;
        }
    }
    return false;
}

static bool parse_color_digits(const char *text, vgk_argb *color) {
    text += text[0] == '#' ? 1 : strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 3 && digits != 6))
        return false;
    uint32_t value = (uint32_t)strtoul(text, nullptr, 16);
    *color = digits == 3 ? vgk_rgb444_widen((vgk_rgb444)value) : VGK_OPAQUE | value;
    return true;
}

static bool parse_color_levels(const char *text, vgk_argb *color) {
    vgk_argb levels = 255;
    for (int i = 0; i < 3; i++) {
        char *end;
        unsigned long level = strtoul(text, &end, 10);
        if (end == text || level > 255 || *end != (i < 2 ? ',' : '\0'))
            return false;
        levels = levels << 8 | (vgk_argb)level;
        text = end + 1;
    }
    *color = levels;
    return true;
}

bool vgk_color_parse(const char *text, vgk_argb *color, struct vgk_error *error) {
    if (parse_color_name(text, color) || parse_color_digits(text, color) ||
        parse_color_levels(text, color))
        return true;
    vgk_fail(error, "'%s' is not a color", text);
    return vgk_hint(error, "write it as ff00ff, f0f, 255,0,255 or magenta");
}
