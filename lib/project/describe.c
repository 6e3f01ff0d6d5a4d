#include "project/describe.h"
#include "hdl/timing_fields.h"
#include "project/ports.h"
#include "timing/figure.h"
#include <string.h>
#include <vgakit/mode_text.h>

enum { MAX_NAME_LETTERS = 48, CARD_COLUMNS = 16, LEVEL_BITS = 4 };

static void add_names(struct vgk_fields *fields, const struct vgk_plan *plan,
                      const char *folder_name) {
    char name[VGK_NAME_BYTES], start[MAX_NAME_LETTERS + 1];
    snprintf(start, sizeof start, "%s", folder_name);
    vgk_identifier(name, start, nullptr);
    vgk_fields_text(fields, "name", name);
    vgk_fields_format(fields, "top", vgk_plan_is_asic(plan) ? "tt_um_%s" : "top", name);

    char selector[VGK_MODE_TEXT_BYTES];
    vgk_mode_selector(&plan->project->mode, selector);
    vgk_fields_format(fields, "mode_word", strchr(selector, ' ') ? "'%s'" : "%s", selector);
}

/* For nextpnr, a part is the device and the package, as in "up5k-sg48". */
static void add_part(struct vgk_fields *fields, const struct vgk_board *board) {
    int device_length = (int)strcspn(board->part, "-");
    vgk_fields_text(fields, "part", board->part);
    vgk_fields_format(fields, "device", "%.*s", device_length, board->part);
    vgk_fields_text(fields, "package", board->part + device_length + !!board->part[device_length]);
    vgk_fields_text(fields, "intel_family",
                    board->pll == VGK_PLL_MAX10      ? "MAX 10"
                    : board->pll == VGK_PLL_CYCLONE4 ? "Cyclone IV E"
                                                     : "Cyclone V");
    vgk_fields_number(fields, "max10", board->pll == VGK_PLL_MAX10);
    vgk_fields_number(fields, "soc", strncmp(board->part, "5CS", 3) == 0);
}

static void bit_row(const void *, size_t index, struct vgk_field *fields, char *) {
    fields[0] = VGK_NUMBER("bit", index);
}

static void add_board(struct vgk_fields *fields, const struct vgk_board *board) {
    static const char *const toolchains[] = {
        [VGK_TOOLCHAIN_VIVADO] = "vivado",     [VGK_TOOLCHAIN_QUARTUS] = "quartus",
        [VGK_TOOLCHAIN_ICESTORM] = "icestorm", [VGK_TOOLCHAIN_TRELLIS] = "trellis",
        [VGK_TOOLCHAIN_GOWIN] = "gowin",       [VGK_TOOLCHAIN_TINYTAPEOUT] = "asic",
        [VGK_TOOLCHAIN_PICO] = "pico",
    };
    const struct vgk_port *clock = vgk_board_port(board, VGK_PORT_CLOCK);
    vgk_fields_number(fields, toolchains[board->toolchain], true);
    vgk_fields_text(fields, "board", board->title);
    vgk_fields_text(fields, "board_name", board->name);
    vgk_fields_text(fields, "clock_port", clock ? clock->name : "");
    vgk_fields_number(fields, "has_active", vgk_board_port(board, VGK_PORT_ACTIVE) != nullptr);
    vgk_fields_add(fields, vgk_port_rows("ports", board));
    vgk_fields_add(fields, vgk_pin_rows("pins", board));
    vgk_fields_add(fields, VGK_ROWS("eight", 8, bit_row, nullptr));
    add_part(fields, board);
}

static void add_clock(struct vgk_fields *fields, const struct vgk_pll *pll) {
    uint64_t input_ps = vgk_divide_rounded(UINT64_C(1000000000000), pll->request.input_hz);
    vgk_fields_text(fields, "pll", vgk_pll_limits(pll->request.family)->title);
    vgk_fields_text(fields, "actual_mhz", vgk_figure_mhz(pll->actual_hz).text);
    vgk_fields_text(fields, "input_mhz", vgk_figure_mhz(pll->request.input_hz).text);
    vgk_fields_text(fields, "input_ns", vgk_figure(input_ps, 3, 3).text);
    vgk_fields_number(fields, "divider", pll->request.family == VGK_PLL_NONE);
    vgk_fields_number(fields, "model", pll->request.family != VGK_PLL_NONE);
}

/* A level is the test card's four-bit column number, cut or repeated to the channel's width. */
static void add_channel(struct vgk_fields *fields, const char *const names[3], int bits) {
    vgk_fields_number(fields, names[0], bits);
    vgk_fields_number(fields, names[1], bits - 1);
    if (bits % LEVEL_BITS == 0)
        vgk_fields_text(fields, names[2], bits == LEVEL_BITS ? "column" : "{column, column}");
    else
        vgk_fields_format(fields, names[2],
                          bits < LEVEL_BITS ? "column[3:%d]" : "{column, column[3:%d]}",
                          LEVEL_BITS - bits % LEVEL_BITS);
}

static void add_picture(struct vgk_fields *fields, const struct vgk_plan *plan) {
    const struct vgk_board *board = plan->board;
    const struct vgk_layout *layout = &plan->rom.pixels.layout;
    int column_px = (plan->project->mode.h.active + CARD_COLUMNS - 1) / CARD_COLUMNS;
    add_channel(fields, (const char *[]){"red_bits", "red_top", "red_level"}, board->red_bits);
    add_channel(fields, (const char *[]){"green_bits", "green_top", "green_level"},
                board->green_bits);
    add_channel(fields, (const char *[]){"blue_bits", "blue_top", "blue_level"}, board->blue_bits);
    vgk_fields_text(fields, "color", layout->color.name);
    vgk_fields_number(fields, "color_bits", layout->color.bits);
    vgk_fields_number(fields, "color_top", layout->color.bits - 1);
    vgk_fields_number(fields, "column_bits", vgk_counter_bits((uint32_t)column_px));
    vgk_fields_number(fields, "column_top", vgk_counter_bits((uint32_t)column_px) - 1);
    vgk_fields_number(fields, "sprite_width", layout->size.width);
    vgk_fields_number(fields, "sprite_height", layout->size.height);
}

void vgk_plan_describe(const struct vgk_plan *plan, const char *folder_name,
                       struct vgk_fields *fields) {
    vgk_fields_timing(fields, &(struct vgk_timing_desc){.mode = &plan->project->mode,
                                                        .latency = VGK_PROJECT_LATENCY});
    add_names(fields, plan, folder_name);
    add_board(fields, plan->board);
    add_clock(fields, &plan->project->clock.best);
    add_picture(fields, plan);
}
