#include "timing/timing_args.h"

enum { FORMAT_V, FORMAT_SV, FORMAT_VHD, FORMAT_VHDL };
static const char *const formats[] = {"v", "sv", "vhd", "vhdl"};

static const struct cli_option options[] = {
    {"output", "FILE",
     "write .v, .sv or .vhd; the file names the module (default: standard output)"},
    {"to", "FORMAT", "the format for '-': v (the default), sv or vhd"},
    {"enable", nullptr, "add an enable input, for a clock that is a multiple of the pixel clock"},
    {"scale", "N", "x and y count blocks of N by N pixels"},
    {"no-initial", nullptr, "leave out the power-up values, for an ASIC"},
    {},
};

static bool write_module(FILE *file, const char *path, size_t format, const void *data,
                         struct vgk_error *error) {
    struct vgk_sync_desc desc = *(const struct vgk_sync_desc *)data;
    desc.timing.path = path;
    desc.vhdl = format == FORMAT_VHD || format == FORMAT_VHDL;
    return vgk_sync_write(file, &desc, error);
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    struct vgk_mode mode;
    struct vgk_sync_desc desc = {.enable = cli_has(args, "enable"),
                                 .no_initial = cli_has(args, "no-initial")};
    const struct timing_writer writer = {formats, VGK_COUNT(formats), true, write_module, &desc};
    bool done = timing_read_args(args, &mode, &desc.timing, error) &&
                cli_int(args, "scale", 1, VGK_SYNC_MAX_SCALE, &desc.scale, error) &&
                (cli_has(args, "output") ? timing_write_all(args, &writer, error)
                                         : timing_write_one(args, "-", &writer, error)) &&
                vgk_outputs_commit(args->outputs, error);
    return done ? CLI_OK : CLI_FAILED;
}

const struct cli_command sync_command = {
    .name = "sync",
    .summary = "write a sync generator in Verilog or VHDL",
    .usage = "MODE [OPTION]...",
    .description =
        "Writes a module with the inputs clk and rst (synchronous, active high), and the "
        "registered outputs hsync, vsync, active, x, y and frame_start. (0, 0) is the first "
        "visible pixel.\n"
        "With --latency N, x, y and frame_start run N pixels ahead of hsync, vsync and active, so "
        "that a color computed in N clocks lands in place. 'vgakit mode --help' says what a MODE "
        "is.",
    .examples = "vgakit sync 640x480@60 -o vga_sync.v  # for a 25.175 MHz clock\n"
                "vgakit sync 800x525 --enable -o vga_sync.vhd  # for 100 MHz, one clock in four\n"
                "vgakit sync vga --scale 2 --latency 1 -o vga_sync.v  # 320x240 from block RAM",
    .options = {options, timing_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
