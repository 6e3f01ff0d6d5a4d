#include "timing/mode_report.h"
#include "timing/timing_args.h"
#include <vgakit/mode_text.h>

enum { FORMAT_SVG, FORMAT_VH, FORMAT_SVH, FORMAT_VHD, FORMAT_VHDL, FORMAT_H, FORMAT_MODELINE };
static const char *const formats[] = {"svg", "vh", "svh", "vhd", "vhdl", "h", "modeline"};

static const struct cli_option options[] = {
    {"output", "FILE", "write a diagram (.svg), constants (.vh, .vhd, .h) or a .modeline"},
    {"to", "FORMAT", "the format for '-': svg, vh, vhd, h or modeline"},
    {"list", nullptr, "list every known mode"},
    {"json", nullptr, "print the answer as JSON"},
    {},
};

static bool write_file(FILE *file, const char *path, size_t format, const void *data,
                       struct vgk_error *error) {
    struct vgk_timing_desc desc = *(const struct vgk_timing_desc *)data;
    desc.path = path;
    char modeline[VGK_MODE_TEXT_BYTES];
    switch (format) {
    case FORMAT_SVG:
        return vgk_timing_write_svg(file, &desc, error);
    case FORMAT_VH:
    case FORMAT_SVH:
        return vgk_timing_write_constants(file, &desc, VGK_CONSTANTS_VERILOG, error);
    case FORMAT_VHD:
    case FORMAT_VHDL:
        return vgk_timing_write_constants(file, &desc, VGK_CONSTANTS_VHDL, error);
    case FORMAT_H:
        return vgk_timing_write_constants(file, &desc, VGK_CONSTANTS_C, error);
    default:
        vgk_mode_modeline(desc.mode, modeline);
        fprintf(file, "%s\n", modeline);
        return true;
    }
}

static bool list(const struct cli_args *args, struct vgk_error *error) {
    if (args->operand_count || cli_has(args, "output")) {
        vgk_fail(error, "--list takes no MODE and writes no file");
        return vgk_hint(error, "leave out one or the other");
    }
    if (cli_has(args, "json"))
        return cli_print_json(mode_json_list(), error);
    mode_print_list();
    return true;
}

static bool describe(const struct cli_args *args, struct vgk_error *error) {
    if (!args->operand_count) {
        vgk_fail(error, "no MODE is given");
        return vgk_hint(error, "try 'vgakit mode 640x480@60', or 'vgakit mode --list'");
    }
    struct vgk_mode mode;
    struct vgk_timing_desc desc;
    const struct timing_writer writer = {formats, VGK_COUNT(formats), false, write_file, &desc};
    if (!timing_read_args(args, &mode, &desc, error) ||
        (desc.latency && !vgk_timing_check(&desc, error)) ||
        !timing_write_all(args, &writer, error))
        return false;
    if (cli_has(args, "json") && !cli_print_json(mode_json(&desc), error))
        return false;
    if (!cli_has(args, "json") && !cli_output_takes_stdout(args))
        mode_print(&desc);
    return timing_commit(args, error);
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    bool done = cli_has(args, "list") ? list(args, error) : describe(args, error);
    return done ? CLI_OK : CLI_FAILED;
}

const struct cli_command mode_command = {
    .name = "mode",
    .summary = "look up or calculate a video mode",
    .usage = "MODE [OPTION]... | --list",
    .description =
        "Prints a mode's figures and times, the counter values at which each sync starts and "
        "ends, and its X11 modeline. Borders count as part of the porches.\n"
        "A MODE is 640x480@60, 640x480 (at 60 Hz), vga, xga, 720p, dmt:0x04, vic:4, a formula "
        "(cvt:800x480@60, or cvt-rb:, cvt-rb2:, gtf:) or a quoted X11 modeline. 800x525 is the "
        "640x480 raster on a 25 MHz clock. Where modes share a name, it means DMT with normal "
        "blanking.",
    .examples =
        "vgakit mode 1024x768@60  # the figures and counter values\n"
        "vgakit mode vga --latency 1 -o timing.vh -o timing.svg  # constants and a diagram\n"
        "vgakit mode cvt:800x480@60 --json  # from a formula\n"
        "vgakit mode --list  # every known mode",
    .options = {options, timing_options},
    .max_operands = 1,
    .run = run,
};
