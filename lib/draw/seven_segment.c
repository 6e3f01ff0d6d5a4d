#include <vgakit/seven_segment.h>

#define SEGMENTS 7

uint8_t vgk_segments_of(unsigned value) {
    static const uint8_t patterns[] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07,
                                       0x7F, 0x6F, 0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71};
    return patterns[value % VGK_COUNT(patterns)];
}

void vgk_segments_decimal(unsigned value, uint8_t *patterns, int count) {
    for (int place = 0; place < count; place++, value /= 10)
        patterns[place] = vgk_segments_of(value % 10);
}

uint8_t vgk_segments_active_low(uint8_t pattern, enum vgk_segment_order order) {
    unsigned pins = 0;
    for (int segment = 0; segment < SEGMENTS; segment++)
        if (!(pattern >> segment & 1))
            pins |= 1u << (order == VGK_SEGMENT_A_IN_BIT0 ? segment : SEGMENTS - 1 - segment);
    return (uint8_t)pins;
}

vgk_rgb444 vgk_digits_pixel(const struct vgk_digits *digits, int x, int y) {
    /* clang-format off */
    static const char shape[VGK_DIGIT_STROKES_HIGH][VGK_DIGIT_STROKES_WIDE + 1] = {
        " aaaa   ",
        "f    b  ",
        "f    b  ",
        "f    b  ",
        "f    b  ",
        " gggg   ",
        "e    c  ",
        "e    c  ",
        "e    c  ",
        "e    c  ",
        " dddd   ",
    };
    /* clang-format on */
    if (x < digits->x || y < digits->y || digits->stroke < 1)
        return VGK_BLACK;
    int column = (x - digits->x) / digits->stroke, row = (y - digits->y) / digits->stroke;
    int place = digits->count - 1 - column / VGK_DIGIT_STROKES_WIDE;
    if (row >= VGK_DIGIT_STROKES_HIGH || place < 0 || place >= VGK_DIGITS_MAX)
        return VGK_BLACK;
    char segment = shape[row][column % VGK_DIGIT_STROKES_WIDE];
    if (segment == ' ')
        return VGK_BLACK;
    return digits->patterns[place] >> (segment - 'a') & 1 ? digits->lit : digits->dark;
}
