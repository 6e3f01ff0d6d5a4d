#include "cli.h"
#include "timing/clock_report.h"
#include <vgakit/mode_text.h>
#include <vgakit/project.h>

static const struct cli_option options[] = {
    {"board", "BOARD", "the board to build for"},
    {"mode", "MODE", "the video mode (default: 640x480 at 60 Hz, or 480x272 for an LCD)"},
    {"sprite", "FILE", "a PNG to show in place of the built-in sprite"},
    {"list", nullptr, "list the boards"},
    {"json", nullptr, "print the answer as JSON"},
    {},
};

static const char *const videos[] = {"vga", "lcd", "digital"};

static json_t *board_json(const struct vgk_board *board) {
    return json_pack("{ss ss ss sI ss ss s[iii]}", "name", board->name, "title", board->title,
                     "part", board->part, "oscillator_hz", (json_int_t)board->oscillator_hz, "pll",
                     vgk_pll_limits(board->pll)->name, "video", videos[board->video], "color_bits",
                     board->red_bits, board->green_bits, board->blue_bits);
}

static bool list_json(struct vgk_error *error) {
    json_t *boards = json_array();
    for (size_t i = 0; i < vgk_board_count(); i++)
        boards = cli_json_append(boards, board_json(vgk_board_at(i)));
    return cli_print_json(json_pack("{so}", "boards", boards), error);
}

static bool list(const struct cli_args *args, struct vgk_error *error) {
    if (args->operand_count) {
        vgk_fail(error, "--list takes no FOLDER");
        return vgk_hint(error, "leave out one or the other");
    }
    if (cli_has(args, "json"))
        return list_json(error);
    printf("%-12s %-8s %-4s %-20s %s\n", "name", "video", "rgb", "part", "board");
    const struct vgk_board *board;
    for (size_t i = 0; (board = vgk_board_at(i)); i++)
        printf("%-12s %-8s %d%d%d  %-20s %s\n", board->name, videos[board->video], board->red_bits,
               board->green_bits, board->blue_bits, board->part, board->title);
    return true;
}

static bool read_desc(const struct cli_args *args, struct vgk_project_desc *desc,
                      struct vgk_mode *mode, struct vgk_error *error) {
    const char *board = cli_text(args, "board");
    const char *mode_text = cli_text(args, "mode");
    if (!args->operand_count || !board) {
        vgk_fail(error, "a project needs a FOLDER and a --board");
        vgk_hint(error, "try 'vgakit new pong --board basys3', or 'vgakit new --list'");
        return false;
    }
    *desc = (struct vgk_project_desc){.folder = args->operands[0],
                                      .board = vgk_board_parse(board, error),
                                      .mode = mode_text ? mode : nullptr,
                                      .sprite_path = cli_text(args, "sprite")};
    return desc->board && (!mode_text || vgk_mode_parse(mode_text, mode, error));
}

static bool report(const struct cli_args *args, const struct vgk_project_desc *desc,
                   const struct vgk_project *project, struct vgk_error *error) {
    const struct vgk_pll *pll = &project->clock.best;
    if (pll->verdict == VGK_CLOCK_WARN)
        cli_note("the pixel clock is %+.2f%% off, which not every monitor accepts",
                 (double)pll->error_ppb / 1e7);
    if (project->clock.note)
        cli_note("%s", project->clock.note);
    if (cli_has(args, "json"))
        return cli_print_json(json_pack("{so ss ss so}", "folder", cli_json_text(desc->folder),
                                        "board", desc->board->name, "mode", project->mode.name,
                                        "clock", clock_json(&project->clock, &project->mode)),
                              error);
    printf("%s: %s at %.6g MHz, for the %s\n", desc->folder, project->mode.name,
           (double)pll->actual_hz / 1e6, desc->board->title);
    puts("There, 'make sim' checks the signal and draws it. README.md says the rest.");
    return true;
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    if (cli_has(args, "list"))
        return list(args, error) ? CLI_OK : CLI_FAILED;
    struct vgk_project_desc desc;
    struct vgk_mode mode;
    struct vgk_project project;
    if (!read_desc(args, &desc, &mode, error))
        return CLI_FAILED;
    if (vgk_project_create(&desc, &project, error))
        return report(args, &desc, &project, error) ? CLI_OK : CLI_FAILED;
    if (project.clock.best.verdict != VGK_CLOCK_FAIL)
        return CLI_FAILED;
    cli_print_error(error);
    return CLI_WRONG;
}

const struct cli_command new_command = {
    .name = "new",
    .summary = "start a working project for a board",
    .usage = "FOLDER --board BOARD [OPTION]...",
    .description =
        "Writes a Verilog project that moves a sprite over a test card: a top module, the pixel "
        "clock, a sync generator, pin constraints, a testbench, a build script, and a Makefile "
        "with 'make sim' and 'make bitstream'. The Pico gets C headers.\n"
        "The folder must be new or empty. A mode whose clock the board cannot make exits with 1.",
    .examples = "vgakit new pong --board basys3  # 640x480 at 60 Hz\n"
                "vgakit new demo --board icebreaker --mode 800x600@60 --sprite ship.png\n"
                "vgakit new --list  # the boards",
    .options = {options},
    .max_operands = 1,
    .run = run,
};
