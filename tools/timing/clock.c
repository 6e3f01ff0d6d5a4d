#include "timing/clock_report.h"
#include "timing/timing_args.h"
#include <string.h>
#include <vgakit/mode_text.h>
#include <vgakit/units.h>

static const struct cli_option options[] = {
    {"board", "BOARD", "use this board's oscillator and PLL"},
    {"pll", "FAMILY",
     "mmcme2, plle2, max10, cyclone4, cyclone5, ice40, ecp5, gowin, rp2040, or none for a divider"},
    {"input", "HZ", "the input clock, such as 12MHz"},
    {"output", "FILE", "write the module as .v or .sv, or for an RP2040 a .h"},
    {"to", "FORMAT", "the format for '-', where it is not the first of those"},
    {"pad", nullptr, "iCE40: the input is on the PLL's own pin"},
    {"whole", nullptr, "MMCME2: use no fractional factors"},
    {"min-pfd", "HZ", "replace the lowest phase detector frequency"},
    {"max-vco", "HZ", "replace the highest VCO frequency, for another speed grade"},
    {"max-output", "HZ", "replace the highest output, or the RP2040's highest system clock"},
    {"json", nullptr, "print the answer as JSON"},
    {},
};

static bool read_desc(const struct cli_args *args, struct vgk_clock_desc *desc,
                      struct vgk_error *error) {
    const char *board = cli_text(args, "board");
    const char *family = cli_text(args, "pll");
    struct vgk_pll_request *request = &desc->request;
    *desc = (struct vgk_clock_desc){.family_given = family != nullptr, .pad = cli_has(args, "pad")};
    request->whole_factors = cli_has(args, "whole");
    if ((board && !(desc->board = vgk_board_parse(board, error))) ||
        (family && !vgk_pll_family_parse(family, &request->family, error)) ||
        !cli_hz(args, "input", &request->input_hz, error) ||
        !cli_hz(args, "min-pfd", &request->min_pfd_hz, error) ||
        !cli_hz(args, "max-vco", &request->max_vco_hz, error) ||
        !cli_hz(args, "max-output", &request->max_output_hz, error))
        return false;
    if (board || (family && request->input_hz))
        return true;
    vgk_fail(error, "the clock has no source");
    return vgk_hint(error, "give --board BOARD, or both --pll FAMILY and --input HZ");
}

/* A frequency is a number and a unit. Anything else is a mode, such as 720p or 640x480. */
static bool is_frequency(const char *text) {
    size_t number = strspn(text, " +-0123456789.,");
    const char *unit = text + number;
    return number > 0 && !vgk_mode_find(text) && strspn(unit, "kKmMgGhHzZ ") == strlen(unit);
}

static bool write_module(FILE *file, const char *path, size_t, const void *data,
                         struct vgk_error *) {
    vgk_clock_write(file, data, path);
    return true;
}

static bool write_modules(const struct cli_args *args, const struct vgk_clock *clock,
                          struct vgk_error *error) {
    static const char *const hdl[] = {"v", "sv"};
    static const char *const c[] = {"h"};
    bool is_c = clock->best.request.family == VGK_PLL_RP2040;
    const struct timing_writer writer = {is_c ? c : hdl, is_c ? VGK_COUNT(c) : VGK_COUNT(hdl), true,
                                         write_module, clock};
    if (clock->best.verdict != VGK_CLOCK_FAIL)
        return timing_write_all(args, &writer, error);
    if (cli_has(args, "output"))
        cli_note("nothing is written, since the nearest clock is more than 5%% off");
    return true;
}

static enum cli_status solve(const struct cli_args *args, struct vgk_clock_desc *desc,
                             struct vgk_error *error) {
    const char *target = args->operands[0];
    struct vgk_mode parsed = {};
    const struct vgk_mode *mode = is_frequency(target) ? nullptr : &parsed;
    if (!(mode ? vgk_mode_parse(target, &parsed, error)
               : vgk_parse_hz(target, &desc->request.target_hz, error)))
        return CLI_FAILED;
    if (mode)
        desc->request.target_hz = mode->pixel_clock_hz;
    struct vgk_clock clock;
    if (!vgk_clock_plan(desc, &clock, error) || !write_modules(args, &clock, error))
        return CLI_FAILED;
    if (cli_has(args, "json") && !cli_print_json(clock_json(&clock, mode), error))
        return CLI_FAILED;
    if (!cli_has(args, "json") && !cli_output_takes_stdout(args))
        clock_print(&clock, mode);
    if (!timing_commit(args, error))
        return CLI_FAILED;
    return clock.best.verdict == VGK_CLOCK_FAIL ? CLI_WRONG : CLI_OK;
}

/* Prints the rows, or adds them to the array where there is one. */
static bool list_modes(struct vgk_clock_desc *desc, json_t *rows, struct vgk_error *error) {
    for (size_t i = 0; i < vgk_mode_count(); i++) {
        const struct vgk_mode *mode = vgk_mode_at(i);
        struct vgk_clock clock;
        desc->request.target_hz = mode->pixel_clock_hz;
        if (!vgk_clock_plan(desc, &clock, error))
            return false;
        if (i == 0 && !rows)
            clock_print_heading(&clock);
        if (mode->interlaced || clock.best.verdict == VGK_CLOCK_FAIL)
            continue;
        if (!rows)
            clock_print_row(&clock, mode);
        else if (json_array_append_new(rows, clock_json(&clock, mode)) != 0)
            return vgk_fail_memory(error);
    }
    return true;
}

static bool list(const struct cli_args *args, struct vgk_clock_desc *desc,
                 struct vgk_error *error) {
    if (cli_has(args, "output")) {
        vgk_fail(error, "a module needs a target");
        return vgk_hint(error, "give a mode or a frequency, such as 640x480@60 or 25.175MHz");
    }
    if (!cli_has(args, "json"))
        return list_modes(desc, nullptr, error);
    json_t *rows = json_array();
    if (!rows)
        return vgk_fail_memory(error);
    bool done = list_modes(desc, rows, error) &&
                cli_print_json(json_pack("{ss? sO}", "board",
                                         desc->board ? desc->board->name : nullptr, "modes", rows),
                               error);
    json_decref(rows);
    return done;
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    struct vgk_clock_desc desc;
    if (!read_desc(args, &desc, error))
        return CLI_FAILED;
    if (args->operand_count)
        return solve(args, &desc, error);
    return list(args, &desc, error) ? CLI_OK : CLI_FAILED;
}

const struct cli_command clock_command = {
    .name = "clock",
    .summary = "find the best legal pixel clock on a board",
    .usage = "[MODE | FREQUENCY] (--board BOARD | --pll FAMILY --input HZ) [OPTION]...",
    .description =
        "Finds the legal PLL setting that comes nearest to a mode's pixel clock or to a frequency, "
        "and says where a plain divider or a clock enable would serve. With no target, it lists "
        "the progressive modes within reach.\n"
        "The verdict is pass within 0.5%, warn within 5%, and fail beyond. A fail exits with 1 and "
        "writes no file. The module has the ports clk_in, clk_out and locked.",
    .examples = "vgakit clock 640x480@60 --board basys3 -o pixel_clock.v  # a ready module\n"
                "vgakit clock 25.175MHz --pll ice40 --input 12MHz  # with no board\n"
                "vgakit clock --board icebreaker  # the modes that it can reach",
    .options = {options},
    .max_operands = 1,
    .run = run,
};
