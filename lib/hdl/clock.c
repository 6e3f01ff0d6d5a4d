/* Pixel clock modules: one frame, around each vendor's primitive. */
#include "hdl/clock_templates.h"
#include "hdl/fields.h"
#include "timing/figure.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/clock.h>
#include <vgakit/mode.h>

constexpr uint64_t PS_PER_SECOND = 1'000'000'000'000;

static const char *const primitives[] = {
    [VGK_PLL_NONE] = clock_divider_v_in,    [VGK_PLL_MMCME2] = clock_xilinx_v_in,
    [VGK_PLL_PLLE2] = clock_xilinx_v_in,    [VGK_PLL_MAX10] = clock_altpll_v_in,
    [VGK_PLL_CYCLONE4] = clock_altpll_v_in, [VGK_PLL_CYCLONE5] = clock_altera_pll_v_in,
    [VGK_PLL_ICE40] = clock_ice40_v_in,     [VGK_PLL_ECP5] = clock_ecp5_v_in,
    [VGK_PLL_GOWIN] = clock_gowin_v_in,
};

/* The module must not take the name of a primitive, or of one of its own signals. */
static const char *const taken[] = {
    "MMCME2_BASE",  "PLLE2_BASE", "BUFG",   "altpll",  "altera_pll", "SB_PLL40_CORE",
    "SB_PLL40_PAD", "EHXPLLL",    "rPLL",   "clk_in",  "clk_out",    "locked",
    "enable",       "count",      "divide", "divided", "half",       "last",
    "feedback",     "unbuffered", "clocks", nullptr};

struct primitive {
    const char *text;
    const struct vgk_field *fields;
};

static void write_primitive(FILE *file, const void *data) {
    const struct primitive *primitive = data;
    vgk_template_write(file, primitive->text, primitive->fields);
}

static void add_summary(struct vgk_fields *fields, const struct vgk_clock *clock) {
    const struct vgk_pll *pll = &clock->best;
    char error_ppm[sizeof(struct vgk_figure) + 1];
    vgk_append(vgk_append(error_ppm, pll->error_ppb < 0 ? "-" : ""),
               vgk_figure((uint64_t)llabs(pll->error_ppb), 3, 0).text);
    vgk_fields_text(fields, "error_ppm", error_ppm);
    vgk_fields_text(fields, "family", vgk_pll_limits(pll->request.family)->title);
    vgk_fields_text(fields, "input_mhz", vgk_figure_mhz(pll->request.input_hz).text);
    vgk_fields_text(fields, "target_mhz", vgk_figure_mhz(pll->request.target_hz).text);
    vgk_fields_text(fields, "actual_mhz", vgk_figure_mhz(pll->actual_hz).text);
    vgk_fields_text(fields, "pfd_mhz", vgk_figure_mhz(pll->pfd_hz).text);
    vgk_fields_text(fields, "vco_mhz", vgk_figure_mhz(pll->vco_hz).text);
    vgk_fields_number(fields, "vco", (int64_t)pll->vco_hz);
    vgk_fields_add(fields, VGK_TEXT("note", clock->note));
}

/* Xilinx's names for the factors that are real numbers end in _F. */
static void add_settings(struct vgk_fields *fields, const struct vgk_pll *pll) {
    for (int i = 0; i < pll->setting_count; i++) {
        const struct vgk_pll_setting *setting = &pll->settings[i];
        const char *last_word = strrchr(setting->name, '_');
        int places = last_word && strcmp(last_word, "_F") == 0 ? 3 : 0;
        uint64_t thousandths = setting->whole * UINT64_C(1000) + setting->eighths * UINT64_C(125);
        vgk_fields_text(fields, setting->name, vgk_figure(thousandths, 3, places).text);
    }
}

static void add_vendor_forms(struct vgk_fields *fields, const struct vgk_clock *clock) {
    const struct vgk_pll *pll = &clock->best;
    uint64_t period_ps = vgk_divide_rounded(PS_PER_SECOND, pll->request.input_hz);
    vgk_fields_number(fields, "mmcm", pll->request.family == VGK_PLL_MMCME2);
    vgk_fields_number(fields, "max10", pll->request.family == VGK_PLL_MAX10);
    vgk_fields_number(fields, "pad", clock->pad);
    vgk_fields_number(fields, "has_sdiv", vgk_pll_setting(pll, "DYN_SDIV_SEL"));
    vgk_fields_text(fields, "output", pll->output);
    vgk_fields_number(fields, "period_ps", (int64_t)period_ps);
    vgk_fields_text(fields, "period_ns", vgk_figure(period_ps, 3, 3).text);
    vgk_fields_number(fields, "denominator", (int64_t)pll->denominator);
    vgk_fields_text(fields, "input_mhz_point", vgk_figure(pll->request.input_hz, 6, 1).text);
    vgk_fields_text(fields, "truncated_mhz",
                    vgk_figure(pll->numerator_hz / pll->denominator, 6, 6).text);
}

static void add_divider(struct vgk_fields *fields, const struct vgk_pll *pll) {
    uint32_t divide = vgk_pll_setting(pll, "DIVIDE");
    vgk_fields_number(fields, "divider", divide);
    vgk_fields_number(fields, "divides", divide > 1);
    vgk_fields_number(fields, "count_bits", vgk_counter_bits(divide));
    vgk_fields_number(fields, "count_top", vgk_counter_bits(divide) - 1);
}

static void write_rp2040(FILE *file, struct vgk_fields *fields, const struct vgk_pll *pll) {
    uint64_t system_numerator = pll->numerator_hz * vgk_pll_setting(pll, "CLOCKS_PER_PIXEL");
    vgk_fields_number(fields, "input_hz", (int64_t)pll->request.input_hz);
    vgk_fields_number(fields, "system_hz", (int64_t)(system_numerator / pll->denominator));
    vgk_fields_number(fields, "actual_hz", (int64_t)(pll->numerator_hz / pll->denominator));
    vgk_template_write(file, clock_rp2040_h_in, fields->list);
}

void vgk_clock_write(FILE *file, const struct vgk_clock *clock, const char *path) {
    const struct vgk_pll *pll = &clock->best;
    struct vgk_fields fields = {};
    vgk_fields_name(&fields, path, "pixel_clock", taken);
    add_summary(&fields, clock);
    add_settings(&fields, pll);
    if (pll->request.family == VGK_PLL_RP2040) {
        write_rp2040(file, &fields, pll);
        return;
    }
    add_vendor_forms(&fields, clock);
    add_divider(&fields, pll);
    struct primitive primitive = {primitives[pll->request.family], fields.list};
    vgk_fields_add(&fields, VGK_WRITER("primitive", write_primitive, &primitive));
    vgk_template_write(file, clock_v_in, fields.list);
}
