/* Chooses how a board or a PLL family makes a pixel clock. */
#include "timing/figure.h"
#include "timing/pll_search.h"
#include "timing/scan.h"
#include <stdlib.h>
#include <vgakit/clock.h>

constexpr uint64_t MHZ = 1'000'000;

bool vgk_pll_family_parse(const char *name, enum vgk_pll_family *family, struct vgk_error *error) {
    const char *names[VGK_PLL_RP2040 + 1];
    for (enum vgk_pll_family i = 0; i < VGK_COUNT(names); i++) {
        names[i] = vgk_pll_limits(i)->name;
        if (vgk_scan_is_name(name, names[i])) {
            *family = i;
            return true;
        }
    }
    return vgk_fail_unknown(error, "PLL family", name, names, VGK_COUNT(names));
}

static bool board_has(const struct vgk_board *board, enum vgk_pll_family family) {
    return family == board->pll || family == VGK_PLL_NONE ||
           (family == VGK_PLL_PLLE2 && board->pll == VGK_PLL_MMCME2);
}

static bool apply_board(const struct vgk_clock_desc *desc, struct vgk_pll_request *request,
                        struct vgk_error *error) {
    const struct vgk_board *board = desc->board;
    if (!desc->family_given)
        request->family = board->pll;
    if (!board_has(board, request->family)) {
        vgk_fail(error, "%s has no %s", board->name, vgk_pll_limits(request->family)->title);
        return vgk_hint(error, "leave out --pll or --board");
    }
    if (!request->input_hz)
        request->input_hz = board->oscillator_hz;
    if (request->input_hz)
        return true;
    vgk_fail(error, "%s has no oscillator and no PLL: its clock comes from outside", board->name);
    return vgk_hint(error, "feed it the pixel clock itself, or give --input to divide another");
}

static bool fail_setting(const struct vgk_pll_request *request, struct vgk_error *error) {
    const struct vgk_pll_limits *limits = vgk_pll_limits(request->family);
    if (!vgk_pll_request_in_range(request)) {
        vgk_fail(error, "the input, the target and any limits must be from 1 Hz to 10 GHz");
        return vgk_hint(error, "give them with units, such as 25.175MHz");
    }
    vgk_fail(error, "the %s has no legal setting for an input of %s MHz", limits->title,
             vgk_figure_mhz(request->input_hz).text);
    return vgk_hint(
        error, "it takes %s to %s MHz, with a PFD from %s and a VCO up to %s MHz",
        vgk_figure_mhz(limits->input_hz.min).text, vgk_figure_mhz(limits->input_hz.max).text,
        vgk_figure_mhz(limits->pfd_hz.min).text, vgk_figure_mhz(limits->vco_hz.max).text);
}

/* The highest VCO that every source, and every speed grade, allows. */
static uint64_t cautious_vco_hz(enum vgk_pll_family family) {
    if (family == VGK_PLL_GOWIN)
        return 900 * MHZ;
    return family == VGK_PLL_CYCLONE5 ? 1300 * MHZ : vgk_pll_limits(family)->vco_hz.max;
}

static void prefer_cautious_vco(struct vgk_pll *pll) {
    struct vgk_pll_request request = pll->request;
    struct vgk_pll cautious;
    request.max_vco_hz = cautious_vco_hz(request.family);
    if (!pll->request.max_vco_hz && pll->vco_hz > request.max_vco_hz &&
        vgk_pll_solve(&request, &cautious) && cautious.error_ppb == pll->error_ppb)
        *pll = cautious;
}

static const char *note_for(const struct vgk_pll *pll, const struct vgk_board *board) {
    enum vgk_pll_family family = pll->request.family;
    const struct vgk_pll_limits *limits = vgk_pll_limits(family);
    if (pll->pfd_hz < limits->pfd_hz.min || pll->vco_hz > limits->vco_hz.max)
        return "the PFD or the VCO is outside this family's usual limits";
    if (family == VGK_PLL_CYCLONE5 && !board && pll->vco_hz > cautious_vco_hz(family))
        return "speed grades C8 and A7 need --max-vco 1300MHz";
    if (family == VGK_PLL_GOWIN && pll->vco_hz > cautious_vco_hz(family))
        return "LiteX keeps this VCO below 900 MHz, as --max-vco 900MHz does";
    if (family == VGK_PLL_RP2040 && pll->actual_hz > limits->output_hz.max)
        return "the system clock is above the RP2040's rating of 133 MHz";
    if (family == VGK_PLL_RP2040 && vgk_pll_setting(pll, "CLOCKS_PER_PIXEL") == 1)
        return "the scanvideo library needs at least two system clocks a pixel";
    return nullptr;
}

bool vgk_clock_plan(const struct vgk_clock_desc *desc, struct vgk_clock *clock,
                    struct vgk_error *error) {
    struct vgk_pll_request request = desc->request;
    const struct vgk_board *board = desc->board;
    if (board && !apply_board(desc, &request, error))
        return false;
    if (!board && request.family == VGK_PLL_RP2040 && !request.max_output_hz &&
        request.target_hz > vgk_pll_limits(VGK_PLL_RP2040)->output_hz.max)
        request.max_output_hz = vgk_pll_limits(VGK_PLL_RP2040)->vco_hz.max;
    struct vgk_pll_request plain = {
        .family = VGK_PLL_NONE, .input_hz = request.input_hz, .target_hz = request.target_hz};
    *clock = (struct vgk_clock){
        .board = board,
        .pad = desc->pad || (board && board->clock_on_pll_pad && !desc->request.input_hz)};
    if (!vgk_pll_solve(&request, &clock->best) || !vgk_pll_solve(&plain, &clock->divider))
        return fail_setting(&request, error);
    prefer_cautious_vco(&clock->best);
    if (board && !desc->family_given && request.family != VGK_PLL_RP2040 &&
        llabs(clock->divider.error_ppb) < llabs(clock->best.error_ppb))
        clock->best = clock->divider;
    clock->note = note_for(&clock->best, board);
    return true;
}
