/* Seven-segment digits: their patterns, as boards wire them, and their picture.
 * Part of vgakit-core.
 *
 *      aaa
 *     f   b      A pattern has a set bit for each lit segment, with a in bit 0 and g in bit 6.
 *      ggg       Zero is a blank digit.
 *     e   c
 *      ddd                                                                                     */
#ifndef VGAKIT_SEVEN_SEGMENT_H
#define VGAKIT_SEVEN_SEGMENT_H

#include <vgakit/color.h>

VGK_BEGIN_DECLS

#define VGK_DIGITS_MAX 8

/* The pattern of a value's last hexadecimal digit. */
VGK_API uint8_t vgk_segments_of(unsigned value);

/* A value's last `count` decimal digits, with leading zeros. The ones go in patterns[0]. */
VGK_API void vgk_segments_decimal(unsigned value, uint8_t *patterns, int count);

enum vgk_segment_order { VGK_SEGMENT_A_IN_BIT0, VGK_SEGMENT_A_IN_BIT6 };

/* The levels of a digit's seven pins, where low lights a segment. */
VGK_API uint8_t vgk_segments_active_low(uint8_t pattern, enum vgk_segment_order order);

/* A digit takes a cell of 8 by 11 strokes, of which the last two columns are the gap. */
#define VGK_DIGIT_STROKES_WIDE 8
#define VGK_DIGIT_STROKES_HIGH 11

struct vgk_digits {
    int x, y;   /* the top-left corner */
    int stroke; /* a segment's thickness in pixels */
    int count;
    vgk_rgb444 lit, dark;
    uint8_t patterns[VGK_DIGITS_MAX]; /* from the right, as boards number them */
};

/* Black off the segments. */
VGK_API vgk_rgb444 vgk_digits_pixel(const struct vgk_digits *digits, int x, int y);

VGK_END_DECLS

#endif
