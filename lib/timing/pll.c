/* Turns the factors that the search found into a verdict and each vendor's parameters. */
#include "timing/figure.h"
#include "timing/pll_search.h"
#include <stddef.h>
#include <vgakit/mode.h>

#define MHZ UINT64_C(1000000)

static const struct vgk_pll_limits families[] = {
#include "pll_rows.h"
};

const struct vgk_pll_limits *vgk_pll_limits(enum vgk_pll_family family) {
    return (size_t)family < VGK_COUNT(families) ? &families[family] : NULL;
}

const char *vgk_clock_verdict_name(enum vgk_clock_verdict verdict) {
    static const char names[][5] = {"pass", "warn", "fail"};
    return names[verdict];
}

static bool same_name(const char *a, const char *b) {
    for (; *a && *a == *b; a++)
        b++;
    return *a == *b;
}

uint32_t vgk_pll_setting(const struct vgk_pll *pll, const char *name) {
    for (int i = 0; i < pll->setting_count; i++)
        if (same_name(pll->settings[i].name, name))
            return pll->settings[i].whole;
    return 0;
}

static void set_steps(struct vgk_pll *pll, const char *name, uint32_t value, uint32_t steps) {
    struct vgk_pll_setting *setting = &pll->settings[pll->setting_count++];
    vgk_append(setting->name, name);
    setting->whole = value / steps;
    setting->eighths = (uint8_t)(value % steps);
}

static void set(struct vgk_pll *pll, const char *name, uint32_t value) {
    set_steps(pll, name, value, 1);
}

static void set_xilinx(struct vgk_pll *pll, const struct vgk_pll_factors *factors, uint32_t steps) {
    bool mmcm = pll->request.family == VGK_PLL_MMCME2;
    set(pll, "DIVCLK_DIVIDE", factors->divide);
    set_steps(pll, mmcm ? "CLKFBOUT_MULT_F" : "CLKFBOUT_MULT", factors->multiply, steps);
    set_steps(pll, mmcm ? "CLKOUT0_DIVIDE_F" : "CLKOUT0_DIVIDE", factors->post, steps);
    vgk_append(pll->output, "CLKOUT0");
}

static void set_intel(struct vgk_pll *pll, const struct vgk_pll_factors *factors) {
    set(pll, "N", factors->divide);
    set(pll, "M", factors->multiply);
    set(pll, "C", factors->post);
    vgk_append(pll->output, pll->request.family == VGK_PLL_CYCLONE5 ? "outclk" : "clk[0]");
}

static void set_ice40(struct vgk_pll *pll, const struct vgk_pll_factors *factors) {
    static const uint8_t filter_steps_mhz[] = {17, 26, 44, 66, 101};
    uint32_t filter = 1;
    for (size_t i = 0; i < VGK_COUNT(filter_steps_mhz); i++)
        filter += pll->request.input_hz >= filter_steps_mhz[i] * MHZ * factors->divide;
    set(pll, "DIVR", factors->divide - 1);
    set(pll, "DIVF", factors->multiply - 1);
    set(pll, "DIVQ", (uint32_t)vgk_counter_bits(factors->post));
    set(pll, "FILTER_RANGE", filter);
    vgk_append(pll->output, "PLLOUTCORE");
}

static void set_ecp5(struct vgk_pll *pll, const struct vgk_pll_factors *factors) {
    set(pll, "CLKI_DIV", factors->divide);
    set(pll, "CLKFB_DIV", factors->multiply / factors->inner[0]);
    set(pll, "CLKOP_DIV", factors->inner[0]);
    set(pll, "CLKOS_DIV", factors->post);
    vgk_append(pll->output, "CLKOS");
}

static void set_gowin(struct vgk_pll *pll, const struct vgk_pll_factors *factors) {
    set(pll, "IDIV_SEL", factors->divide - 1);
    set(pll, "FBDIV_SEL", factors->multiply - 1);
    set(pll, "ODIV_SEL", factors->inner[0]);
    vgk_append(pll->output, factors->post == 1 ? "CLKOUT" : "CLKOUTD3");
    if (factors->post % 2 == 0) {
        set(pll, "DYN_SDIV_SEL", factors->post);
        vgk_append(pll->output, "CLKOUTD");
    }
}

static void set_rp2040(struct vgk_pll *pll, const struct vgk_pll_factors *factors) {
    set(pll, "REFDIV", factors->divide);
    set(pll, "FBDIV", factors->multiply);
    set(pll, "POSTDIV1", factors->inner[0]);
    set(pll, "POSTDIV2", factors->inner[1]);
    set(pll, "CLOCKS_PER_PIXEL", factors->post / (factors->inner[0] * factors->inner[1]));
    vgk_append(pll->output, "clk_sys");
}

static void set_all(struct vgk_pll *pll, const struct vgk_pll_factors *factors, uint32_t steps) {
    switch (pll->request.family) {
    case VGK_PLL_NONE:
        set(pll, "DIVIDE", factors->post);
        break;
    case VGK_PLL_MMCME2:
    case VGK_PLL_PLLE2:
        set_xilinx(pll, factors, steps);
        break;
    case VGK_PLL_MAX10:
    case VGK_PLL_CYCLONE4:
    case VGK_PLL_CYCLONE5:
        set_intel(pll, factors);
        break;
    case VGK_PLL_ICE40:
        set_ice40(pll, factors);
        break;
    case VGK_PLL_ECP5:
        set_ecp5(pll, factors);
        break;
    case VGK_PLL_GOWIN:
        set_gowin(pll, factors);
        break;
    case VGK_PLL_RP2040:
        set_rp2040(pll, factors);
        break;
    }
}

/* Long division, since part times a billion can overflow. */
static int64_t parts_per_billion(uint64_t part, uint64_t whole) {
    uint64_t result = part / whole;
    for (int digit = 0; digit < 9; digit++) {
        part = part % whole * 10;
        result = result * 10 + part / whole;
    }
    return (int64_t)(result + (part % whole * 2 >= whole));
}

static void judge(struct vgk_pll *pll) {
    uint64_t wanted = pll->request.target_hz * pll->denominator;
    bool fast = pll->numerator_hz > wanted;
    uint64_t off = fast ? pll->numerator_hz - wanted : wanted - pll->numerator_hz;
    pll->error_ppb = (fast ? 1 : -1) * parts_per_billion(off, wanted);
    pll->verdict = off <= wanted / 200  ? VGK_CLOCK_PASS
                   : off <= wanted / 20 ? VGK_CLOCK_WARN
                                        : VGK_CLOCK_FAIL;
}

static struct vgk_pll_limits limits_for(const struct vgk_pll_request *request) {
    struct vgk_pll_limits limits = families[request->family];
    if (request->min_pfd_hz)
        limits.pfd_hz.min = request->min_pfd_hz;
    if (request->max_vco_hz)
        limits.vco_hz.max = request->max_vco_hz;
    if (request->max_output_hz)
        limits.output_hz.max = request->max_output_hz;
    return limits;
}

bool vgk_pll_solve(const struct vgk_pll_request *request, struct vgk_pll *pll) {
    if (!vgk_pll_limits(request->family) || !vgk_pll_request_in_range(request))
        return false;
    struct vgk_pll_limits limits = limits_for(request);
    uint32_t steps = request->family == VGK_PLL_MMCME2 && !request->whole_factors ? 8 : 1;
    struct vgk_pll_factors factors;
    if (!vgk_pll_search(request, &limits, steps, &factors))
        return false;
    *pll = (struct vgk_pll){
        .request = *request,
        .numerator_hz = request->input_hz * factors.multiply,
        .denominator = (uint64_t)factors.divide * factors.post,
        .pfd_hz = factors.vco_multiply ? vgk_divide_rounded(request->input_hz, factors.divide) : 0,
        .vco_hz =
            vgk_divide_rounded(request->input_hz * factors.vco_multiply, factors.divide * steps),
    };
    pll->actual_hz = vgk_divide_rounded(pll->numerator_hz, pll->denominator);
    judge(pll);
    set_all(pll, &factors, steps);
    return true;
}
