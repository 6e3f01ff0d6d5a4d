/* Finds the legal PLL setting that comes nearest to a pixel clock, in exact arithmetic. Ties go to
 * the highest phase detector (PFD) frequency, then to the highest VCO frequency. Jitter and the
 * speed of the user's logic are not modeled. Part of vgakit-core. */
#ifndef VGAKIT_PLL_H
#define VGAKIT_PLL_H

#include <stdbool.h>
#include <stdint.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

enum vgk_pll_family {
    VGK_PLL_NONE, /* a counter that divides by a whole number */
    VGK_PLL_MMCME2,
    VGK_PLL_PLLE2,
    VGK_PLL_MAX10,
    VGK_PLL_CYCLONE4,
    VGK_PLL_CYCLONE5,
    VGK_PLL_ICE40,
    VGK_PLL_ECP5,
    VGK_PLL_GOWIN,
    VGK_PLL_RP2040,
};

/* Both ends count. */
struct vgk_range {
    uint64_t min, max;
};

struct vgk_pll_limits {
    char name[12]; /* as users type it */
    char title[20];
    struct vgk_range input_hz, pfd_hz, vco_hz, output_hz;
    struct vgk_range divide, multiply, post_divide;
};

/* NULL past the last family. */
VGK_API const struct vgk_pll_limits *vgk_pll_limits(enum vgk_pll_family family);

#define VGK_PLL_MAX_HZ 10000000000u

struct vgk_pll_request {
    enum vgk_pll_family family;
    uint64_t input_hz, target_hz; /* from 1 to VGK_PLL_MAX_HZ */
    /* These replace the family's own limits, for another speed grade. 0 keeps them. */
    uint64_t min_pfd_hz, max_vco_hz, max_output_hz;
    bool whole_factors; /* no eighths in an MMCME2 */
};

enum vgk_clock_verdict {
    VGK_CLOCK_PASS, /* within 0.5% */
    VGK_CLOCK_WARN, /* within 5% */
    VGK_CLOCK_FAIL,
};

/* A parameter under its vendor's name, and as the vendor encodes it. */
struct vgk_pll_setting {
    char name[20];
    uint32_t whole;
    uint8_t eighths;
};

struct vgk_pll {
    struct vgk_pll_request request;
    uint64_t numerator_hz, denominator; /* the clock is exactly their quotient */
    uint64_t actual_hz, pfd_hz, vco_hz; /* rounded; the last two are 0 without a PLL */
    int64_t error_ppb;                  /* positive when the clock is fast */
    enum vgk_clock_verdict verdict;
    char output[12]; /* the primitive's port that carries the clock */
    int setting_count;
    struct vgk_pll_setting settings[5];
};

/* False if the family has no legal setting at all for this input. A target that is out of reach
 * still gets its nearest setting, with the verdict VGK_CLOCK_FAIL. */
VGK_API bool vgk_pll_solve(const struct vgk_pll_request *request, struct vgk_pll *pll);

/* The whole part of a setting, or 0 if there is none of that name. */
VGK_API uint32_t vgk_pll_setting(const struct vgk_pll *pll, const char *name);

/* "pass", "warn" or "fail". */
VGK_API const char *vgk_clock_verdict_name(enum vgk_clock_verdict verdict);

VGK_END_DECLS

#endif
