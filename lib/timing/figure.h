/* Numbers as text, with no stdio and in no locale: generated code needs a decimal point. */
#ifndef VGAKIT_TIMING_FIGURE_H
#define VGAKIT_TIMING_FIGURE_H

#include <stdbool.h>
#include <stdint.h>

struct vgk_figure {
    char text[24];
};

/* The value divided by 10 to the power of places. Zeros at the end go, down to kept_places. */
struct vgk_figure vgk_figure(uint64_t value, int places, int kept_places);

static inline struct vgk_figure vgk_figure_mhz(uint64_t hz) {
    return vgk_figure(hz, 6, 0);
}

/* To the nearest whole number, and halves upward. */
static inline uint64_t vgk_divide_rounded(uint64_t numerator, uint64_t denominator) {
    return (numerator + denominator / 2) / denominator;
}

/* The video rate of a whole rate or its clock: 1000/1001 as fast. */
static inline uint64_t vgk_video_rate(uint64_t whole) {
    return vgk_divide_rounded(whole * 1000, 1001);
}

/* To the two decimals that people write: 23.98, 29.97, 59.94. */
static inline bool vgk_is_video_rate(uint64_t millihz, uint64_t whole_millihz) {
    uint64_t exact = vgk_video_rate(whole_millihz);
    return millihz < whole_millihz && millihz + 5 >= exact && millihz <= exact + 5;
}

/* Copies a text that is known to fit, and returns the place of its NUL. */
char *vgk_append(char *end, const char *text);

#endif
