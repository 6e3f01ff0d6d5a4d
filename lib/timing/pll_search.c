/* Every family is searched in the same way: try each legal VCO frequency, and from it only the two
 * output dividers on either side of the target. */
#include "timing/pll_search.h"
#include <stddef.h>

struct search {
    struct vgk_pll_limits limits;
    uint64_t input_hz, target_hz;
    uint32_t steps; /* in a whole factor */
    struct vgk_pll_factors best;
};

static bool within(struct vgk_range range, uint64_t numerator, uint64_t denominator) {
    return numerator >= range.min * denominator && numerator <= range.max * denominator;
}

static uint64_t distance(uint64_t a, uint64_t b) {
    return a > b ? a - b : b - a;
}

static uint64_t denominator_of(const struct vgk_pll_factors *candidate) {
    return (uint64_t)candidate->divide * candidate->post;
}

/* The sign of a's error minus b's. Whole hertz come first, so that no product overflows. */
static int compare_errors(const struct search *search, const struct vgk_pll_factors *a,
                          const struct vgk_pll_factors *b) {
    uint64_t under_a = denominator_of(a);
    uint64_t under_b = denominator_of(b);
    uint64_t over_a = distance(search->input_hz * a->multiply, search->target_hz * under_a);
    uint64_t over_b = distance(search->input_hz * b->multiply, search->target_hz * under_b);
    uint64_t left = over_a / under_a;
    uint64_t right = over_b / under_b;
    if (left == right) {
        left = over_a % under_a * under_b;
        right = over_b % under_b * under_a;
    }
    return (left > right) - (left < right);
}

static bool wins_tie(const struct vgk_pll_factors *a, const struct vgk_pll_factors *b) {
    if (a->divide != b->divide)
        return a->divide < b->divide;
    if (a->preference != b->preference)
        return a->preference > b->preference;
    return a->vco_multiply > b->vco_multiply;
}

static void consider(struct search *search, struct vgk_pll_factors candidate) {
    int order = search->best.divide ? compare_errors(search, &candidate, &search->best) : -1;
    if (order < 0 || (order == 0 && wins_tie(&candidate, &search->best)))
        search->best = candidate;
}

static uint64_t clamp(uint64_t value, struct vgk_range range) {
    return value < range.min ? range.min : value > range.max ? range.max : value;
}

/* Tries a further divider of unit * n, with n from a range, and keeps the output legal. */
static void consider_posts(struct search *search, struct vgk_pll_factors candidate, uint32_t unit,
                           struct vgk_range range) {
    uint64_t over = search->input_hz * candidate.multiply;
    uint64_t under = denominator_of(&candidate) * unit;
    uint64_t below = over / (under * clamp(search->target_hz, search->limits.output_hz));
    uint32_t post = candidate.post * unit;
    for (uint64_t n = below; n <= below + 1; n++) {
        candidate.post = post * (uint32_t)clamp(n, range);
        if (within(search->limits.output_hz, over, denominator_of(&candidate)))
            consider(search, candidate);
    }
}

static bool vco_is_legal(const struct search *search, const struct vgk_pll_factors *candidate) {
    return within(search->limits.vco_hz, search->input_hz * candidate->vco_multiply,
                  (uint64_t)candidate->divide * search->steps);
}

static struct vgk_range only(uint64_t value) {
    return (struct vgk_range){value, value};
}

static void search_counters(struct search *search, struct vgk_pll_factors candidate) {
    if (!vco_is_legal(search, &candidate))
        return;
    struct vgk_range posts = search->limits.post_divide;
    if (search->steps > 1) {
        /* An MMCME2 has no fractions between 1 and 2. */
        consider_posts(search, candidate, search->steps, only(1));
        posts = (struct vgk_range){2 * search->steps, posts.max * search->steps};
    }
    consider_posts(search, candidate, 1, posts);
}

static void search_ice40(struct search *search, struct vgk_pll_factors candidate) {
    if (!vco_is_legal(search, &candidate))
        return;
    struct vgk_range posts = search->limits.post_divide;
    for (uint64_t post = posts.min; post <= posts.max; post *= 2)
        consider_posts(search, candidate, 1, only(post));
}

/* CLKOP closes the loop, and the pixel clock comes from CLKOS, which can also equal CLKOP. */
static void search_ecp5(struct search *search, struct vgk_pll_factors candidate) {
    uint32_t feedback = candidate.multiply;
    if (!within(search->limits.output_hz, search->input_hz * feedback, candidate.divide))
        return;
    for (uint32_t clkop = 1; clkop <= search->limits.post_divide.max; clkop++) {
        candidate.multiply = candidate.vco_multiply = feedback * clkop;
        candidate.inner[0] = clkop;
        search_counters(search, candidate);
    }
}

/* ODIV_SEL only places the VCO. The pixel clock is CLKOUT, CLKOUTD3 or CLKOUTD. */
static void search_gowin(struct search *search, struct vgk_pll_factors candidate) {
    static const uint8_t vco_dividers[] = {2, 4, 8, 16, 32, 48, 64, 80, 96, 112, 128};
    const struct vgk_pll_limits *limits = &search->limits;
    if (!within(limits->output_hz, search->input_hz * candidate.multiply, candidate.divide))
        return;
    for (size_t i = 0; i < VGK_COUNT(vco_dividers); i++) {
        candidate.vco_multiply = candidate.multiply * vco_dividers[i];
        candidate.inner[0] = vco_dividers[i];
        uint64_t vco = search->input_hz * candidate.vco_multiply;
        if (vco <= limits->vco_hz.min * candidate.divide ||
            vco >= limits->vco_hz.max * candidate.divide)
            continue;
        consider_posts(search, candidate, 1, only(1));
        consider_posts(search, candidate, 2, (struct vgk_range){1, limits->post_divide.max / 2});
        consider_posts(search, candidate, 1, only(3));
    }
}

/* The output limit is on the system clock, which runs a whole number of times for each pixel.
 * Among equals the fastest system clock wins. */
static void search_rp2040(struct search *search, struct vgk_pll_factors candidate) {
    enum { MAX_POST = 7, COMMON_MULTIPLE = 420 * 420 };
    if (!vco_is_legal(search, &candidate))
        return;
    for (uint32_t first = 1; first <= MAX_POST; first++)
        for (uint32_t second = 1; second <= first; second++) {
            candidate.post = first * second;
            candidate.preference = candidate.multiply * (COMMON_MULTIPLE / candidate.post);
            candidate.inner[0] = first;
            candidate.inner[1] = second;
            if (within(search->limits.output_hz, search->input_hz * candidate.multiply,
                       denominator_of(&candidate)))
                consider_posts(search, candidate, 1, search->limits.post_divide);
        }
}

static void search_family(struct search *search, enum vgk_pll_family family,
                          struct vgk_pll_factors candidate) {
    if (family == VGK_PLL_ICE40)
        search_ice40(search, candidate);
    else if (family == VGK_PLL_ECP5)
        search_ecp5(search, candidate);
    else if (family == VGK_PLL_GOWIN)
        search_gowin(search, candidate);
    else if (family == VGK_PLL_RP2040)
        search_rp2040(search, candidate);
    else
        search_counters(search, candidate);
}

static void search_pll(struct search *search, enum vgk_pll_family family) {
    const struct vgk_pll_limits *limits = &search->limits;
    uint32_t first = (uint32_t)limits->multiply.min * search->steps;
    uint32_t last = (uint32_t)limits->multiply.max * search->steps;
    for (uint32_t divide = (uint32_t)limits->divide.min; divide <= limits->divide.max; divide++) {
        if (!within(limits->pfd_hz, search->input_hz, divide))
            continue;
        for (uint32_t multiply = first; multiply <= last; multiply++)
            search_family(
                search, family,
                (struct vgk_pll_factors){
                    .divide = divide, .multiply = multiply, .post = 1, .vco_multiply = multiply});
    }
}

bool vgk_pll_search(const struct vgk_pll_request *request, const struct vgk_pll_limits *limits,
                    uint32_t steps, struct vgk_pll_factors *best) {
    struct search search = {.limits = *limits,
                            .input_hz = request->input_hz,
                            .target_hz = request->target_hz,
                            .steps = steps};
    if (!within(limits->input_hz, request->input_hz, 1))
        return false;
    if (request->family == VGK_PLL_NONE)
        consider_posts(&search, (struct vgk_pll_factors){.divide = 1, .multiply = 1, .post = 1}, 1,
                       limits->post_divide);
    else
        search_pll(&search, request->family);
    *best = search.best;
    return best->divide != 0;
}
