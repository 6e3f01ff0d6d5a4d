/* The search behind vgk_pll_solve, in plain factors. */
#ifndef VGAKIT_TIMING_PLL_SEARCH_H
#define VGAKIT_TIMING_PLL_SEARCH_H

#include <stddef.h>
#include <vgakit/pll.h>

/* The output is input * multiply / (divide * post), and the VCO is input * vco_multiply / divide.
 * All but divide count in steps. */
struct vgk_pll_factors {
    uint32_t divide, multiply, post, vco_multiply;
    uint32_t inner[2];   /* ECP5: CLKOP_DIV. Gowin: ODIV_SEL. RP2040: the two post dividers. */
    uint32_t preference; /* decides a tie before the VCO does */
};

/* Within these bounds, no product of the search overflows. */
static inline bool vgk_pll_request_in_range(const struct vgk_pll_request *request) {
    const uint64_t values[] = {request->input_hz, request->target_hz, request->min_pfd_hz,
                               request->max_vco_hz, request->max_output_hz};
    for (size_t i = 0; i < VGK_COUNT(values); i++)
        if (values[i] > VGK_PLL_MAX_HZ)
            return false;
    return request->input_hz && request->target_hz;
}

/* steps is 8 where factors come in eighths, and else 1. */
bool vgk_pll_search(const struct vgk_pll_request *request, const struct vgk_pll_limits *limits,
                    uint32_t steps, struct vgk_pll_factors *best);

#endif
