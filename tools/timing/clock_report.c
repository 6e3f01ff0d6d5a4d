#include "timing/clock_report.h"
#include "cli.h"
#include <vgakit/mode_text.h>

static double actual_hz(const struct vgk_pll *pll) {
    return (double)pll->numerator_hz / (double)pll->denominator;
}

static double error_ppm(const struct vgk_pll *pll) {
    return (double)pll->error_ppb / 1000;
}

static double refresh_hz(const struct vgk_pll *pll, const struct vgk_mode *mode) {
    return actual_hz(pll) * (mode->interlaced ? 2 : 1) / mode->h.total / mode->v.total;
}

static double setting_value(const struct vgk_pll_setting *setting) {
    return setting->whole + setting->eighths / 8.0;
}

/* A microcontroller has no fabric in which to divide. */
static bool divider_serves(const struct vgk_clock *clock) {
    return clock->divider.verdict != VGK_CLOCK_FAIL && clock->best.request.family != VGK_PLL_RP2040;
}

static void print_settings(const struct vgk_pll *pll) {
    for (int i = 0; i < pll->setting_count; i++)
        printf(" %s=%g", pll->settings[i].name, setting_value(&pll->settings[i]));
}

static void print_divider(const struct vgk_pll *divider) {
    unsigned divide = vgk_pll_setting(divider, "DIVIDE");
    const char *verb = divider->verdict == VGK_CLOCK_PASS ? "serves" : "suits most VGA monitors";
    if (divide == 1)
        printf("no PLL    the input %s as it is, with no divider or clock enable", verb);
    else
        printf("no PLL    a plain divider by %u, or a clock enable (vgakit sync --enable), %s",
               divide, verb);
    printf(": %.6g MHz, %+.2f%%\n", actual_hz(divider) / 1e6, error_ppm(divider) / 1e4);
}

void clock_print(const struct vgk_clock *clock, const struct vgk_mode *mode) {
    static const char *const meanings[] = {"within 0.5%", "within 5%, but not 0.5%",
                                           "out of reach: more than 5% off"};
    const struct vgk_pll *pll = &clock->best;
    printf("target    %.10g MHz%s%s\n", (double)pll->request.target_hz / 1e6, mode ? " for " : "",
           mode ? mode->name : "");
    printf("actual    %.6f MHz, %+.2f ppm", actual_hz(pll) / 1e6, error_ppm(pll));
    if (mode)
        printf(", which gives %.3f Hz", refresh_hz(pll, mode));
    printf("\nverdict   %s (%s)\n", vgk_clock_verdict_name(pll->verdict), meanings[pll->verdict]);
    printf("source    %s from %.10g MHz", vgk_pll_limits(pll->request.family)->title,
           (double)pll->request.input_hz / 1e6);
    if (pll->vco_hz)
        printf(", PFD %.6g MHz, VCO %.6g MHz, on %s", (double)pll->pfd_hz / 1e6,
               (double)pll->vco_hz / 1e6, pll->output);
    printf("\nsettings ");
    print_settings(pll);
    putchar('\n');
    if (divider_serves(clock))
        print_divider(&clock->divider);
    if (clock->note)
        printf("note      %s\n", clock->note);
}

void clock_print_heading(const struct vgk_clock *clock) {
    if (clock->board)
        printf("%s: ", clock->board->title);
    printf("modes within 5%% from %.10g MHz. Whether a design runs that fast is not checked.\n",
           (double)clock->best.request.input_hz / 1e6);
    printf("%-16s %-9s %10s %11s %9s  %-7s %s\n", "mode", "id", "target MHz", "actual MHz", "ppm",
           "verdict", "settings");
}

void clock_print_row(const struct vgk_clock *clock, const struct vgk_mode *mode) {
    const struct vgk_pll *pll = &clock->best;
    char id[VGK_MODE_TEXT_BYTES];
    vgk_mode_id(mode, id);
    printf("%-16s %-9s %10.3f %11.6f %+9.0f  %-7s", mode->name, *id ? id : "-",
           (double)pll->request.target_hz / 1e6, actual_hz(pll) / 1e6, error_ppm(pll),
           vgk_clock_verdict_name(pll->verdict));
    print_settings(pll);
    putchar('\n');
}

static json_t *hz_json(const struct vgk_pll *pll) {
    bool is_whole = pll->numerator_hz % pll->denominator == 0;
    return is_whole ? json_integer((json_int_t)pll->actual_hz) : json_real(actual_hz(pll));
}

static json_t *settings_json(const struct vgk_pll *pll) {
    json_t *settings = json_object();
    for (int i = 0; i < pll->setting_count; i++) {
        const struct vgk_pll_setting *setting = &pll->settings[i];
        json_t *value =
            setting->eighths ? json_real(setting_value(setting)) : json_integer(setting->whole);
        settings = cli_json_merge(settings, json_pack("{so}", setting->name, value));
    }
    return settings;
}

static json_t *divider_json(const struct vgk_clock *clock) {
    const struct vgk_pll *divider = &clock->divider;
    if (!divider_serves(clock))
        return json_null();
    return json_pack("{si so sf ss}", "divide_by", (int)vgk_pll_setting(divider, "DIVIDE"),
                     "actual_hz", hz_json(divider), "error_ppm", error_ppm(divider), "verdict",
                     vgk_clock_verdict_name(divider->verdict));
}

static json_t *hz_or_null(uint64_t hz) {
    return hz ? json_integer((json_int_t)hz) : json_null();
}

json_t *clock_json(const struct vgk_clock *clock, const struct vgk_mode *mode) {
    const struct vgk_pll *pll = &clock->best;
    char selector[VGK_MODE_TEXT_BYTES];
    if (mode)
        vgk_mode_selector(mode, selector);
    return json_pack("{sI so sf ss so ss? ss? ss sI so so ss? so so ss?}", "target_hz",
                     (json_int_t)pll->request.target_hz, "actual_hz", hz_json(pll), "error_ppm",
                     error_ppm(pll), "verdict", vgk_clock_verdict_name(pll->verdict), "settings",
                     settings_json(pll), "mode", mode ? selector : nullptr, "board",
                     clock->board ? clock->board->name : nullptr, "pll",
                     vgk_pll_limits(pll->request.family)->name, "input_hz",
                     (json_int_t)pll->request.input_hz, "pfd_hz", hz_or_null(pll->pfd_hz), "vco_hz",
                     hz_or_null(pll->vco_hz), "output", *pll->output ? pll->output : nullptr,
                     "refresh_hz", mode ? json_real(refresh_hz(pll, mode)) : json_null(), "divider",
                     divider_json(clock), "note", clock->note);
}
