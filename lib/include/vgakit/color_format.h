/* How a color is stored in a word: "rgb444", "bgr233", "argb1555", "gray4" or "mask".
 * The first channel named takes the top bits, and a channel has 1 to 8 of them. */
#ifndef VGAKIT_COLOR_FORMAT_H
#define VGAKIT_COLOR_FORMAT_H

#include <vgakit/color.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

enum vgk_color_kind {
    VGK_COLOR_UNKNOWN,
    VGK_COLOR_RGB,
    VGK_COLOR_GRAY, /* Rec. 601 luma */
    VGK_COLOR_MASK, /* a bit a pixel and a row a word, with the leftmost pixel in the top bit */
};

/* Make one with vgk_color_format_parse. */
struct vgk_color_format {
    enum vgk_color_kind kind;
    char name[12];
    int bits;
    /* Blue, green, red and alpha. Gray has the same bits for all three colors. */
    uint8_t channel_bits[4], channel_shift[4];
};

VGK_API bool vgk_color_format_parse(const char *name, struct vgk_color_format *format,
                                    struct vgk_error *error);

static inline bool vgk_color_format_has_alpha(const struct vgk_color_format *format) {
    return format->channel_bits[3] != 0;
}

/* Takes each channel to its nearest level, or with `truncate` drops its low bits. */
VGK_API uint32_t vgk_color_encode(const struct vgk_color_format *format, vgk_argb color,
                                  bool truncate);
VGK_API vgk_argb vgk_color_decode(const struct vgk_color_format *format, uint32_t word);

/* An opaque color from "#ff00ff", "f0f", "0xFF00FF", "255,0,255" or a name such as "magenta". */
VGK_API bool vgk_color_parse(const char *text, vgk_argb *color, struct vgk_error *error);

static inline uint8_t vgk_color_luma(vgk_argb color) {
    uint32_t sum = (color >> 16 & 255) * 19595 + (color >> 8 & 255) * 38470 + (color & 255) * 7471;
    return (uint8_t)((sum + 32768) >> 16);
}

VGK_END_DECLS

#endif
