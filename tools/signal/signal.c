#include "cli.h"
#include <limits.h>
#include <vgakit/mode_text.h>
#include <vgakit/path.h>
#include <vgakit/png_file.h>
#include <vgakit/signal.h>
#include <vgakit/vcd_writer.h>

enum format { FORMAT_VCD, FORMAT_PNG };
static const char *const formats[] = {"vcd", "png"};

enum { MAX_DELAY_PX = 100000000 };

static const struct cli_option options[] = {
    {"output", "FILE", "a .vcd waveform, or a .png of the picture that it carries; may repeat"},
    {"to", "vcd|png", "the format where the name does not say (default vcd)"},
    {"frames", "N", "frames to write (default 2)"},
    {"picture", "FILE", "a PNG to show at the top left, in place of the test card"},
    {"color-bits", "N", "bits a color channel, 1 to 8 (default 8)"},
    {"clock", "HZ", "the pixel clock, in place of the mode's"},
    {"de", nullptr, "add a data enable signal"},
    {"no-clk", nullptr, "leave out the clock signal, which is most of the file"},
    {"h-total", "N", "pixel clocks a line"},
    {"v-total", "N", "lines a frame"},
    {"h-active", "N", "columns that are lit"},
    {"v-active", "N", "rows that are lit"},
    {"hsync-at", "N", "the column at which hsync starts"},
    {"vsync-at", "N", "the row at which vsync starts"},
    {"hsync-width", "N", "the hsync pulse, in pixel clocks"},
    {"vsync-width", "N", "the vsync pulse, in lines"},
    {"hsync-polarity", "negative|positive", "whether hsync is low or high during its pulse"},
    {"vsync-polarity", "negative|positive", "whether vsync is low or high during its pulse"},
    {"vsync-phase", "column0|hsync",
     "vsync changes at column 0, or on the hsync edge before that (the default for CTA-861 modes "
     "other than 640x480)"},
    {"sync-delay", "N", "pixel clocks by which both syncs are late, or early if negative"},
    {"hsync-delay", "N", "pixel clocks by which hsync is late, in place of --sync-delay"},
    {"vsync-delay", "N", "pixel clocks by which vsync is late, in place of --sync-delay"},
    {"color-delay", "N", "pixel clocks by which color is late"},
    {"de-delay", "N", "pixel clocks by which data enable is late; implies --de"},
    {},
};

static bool read_counts(const struct cli_args *args, struct vgk_signal_desc *desc,
                        struct vgk_error *error) {
    const struct {
        const char *option;
        int *value;
    } counts[] =
        {
            {"h-total", &desc->h.total},    {"v-total", &desc->v.total},
            {"h-active", &desc->h.active},  {"v-active", &desc->v.active},
            {"hsync-at", &desc->h.sync_at}, {"vsync-at", &desc->v.sync_at},
            {"hsync-width", &desc->h.sync}, {"vsync-width", &desc->v.sync},
        },
      delays[] = {
          {"sync-delay", &desc->hsync_delay_px},  {"sync-delay", &desc->vsync_delay_px},
          {"hsync-delay", &desc->hsync_delay_px}, {"vsync-delay", &desc->vsync_delay_px},
          {"color-delay", &desc->color_delay_px}, {"de-delay", &desc->enable_delay_px},
      };
    for (size_t i = 0; i < VGK_COUNT(counts); i++)
        if (!cli_int(args, counts[i].option, 0, VGK_SIGNAL_MAX_TOTAL, counts[i].value, error))
            return false;
    for (size_t i = 0; i < VGK_COUNT(delays); i++)
        if (!cli_int(args, delays[i].option, -MAX_DELAY_PX, MAX_DELAY_PX, delays[i].value, error))
            return false;
    return true;
}

static bool read_choices(const struct cli_args *args, struct vgk_signal_desc *desc,
                         struct vgk_error *error) {
    int h_positive = desc->h.sync_positive, v_positive = desc->v.sync_positive;
    int on_hsync = desc->vsync_phase == VGK_VSYNC_HSYNC;
    int frames = (int)desc->frames, color_bits = (int)desc->color_bits;
    if (!cli_choice(args, "hsync-polarity", &h_positive, error) ||
        !cli_choice(args, "vsync-polarity", &v_positive, error) ||
        !cli_choice(args, "vsync-phase", &on_hsync, error) ||
        !cli_int(args, "frames", 1, INT_MAX, &frames, error) ||
        !cli_int(args, "color-bits", 1, 8, &color_bits, error))
        return false;
    desc->h.sync_positive = h_positive;
    desc->v.sync_positive = v_positive;
    desc->vsync_phase = on_hsync ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0;
    desc->frames = (uint64_t)frames;
    desc->color_bits = (unsigned)color_bits;
    desc->with_enable = cli_has(args, "de") || cli_has(args, "de-delay");
    return cli_hz(args, "clock", &desc->pixel_clock_hz, error);
}

static bool read_desc(const struct cli_args *args, struct vgk_signal_desc *desc,
                      struct vgk_error *error) {
    struct vgk_mode mode;
    if (!vgk_mode_parse(args->operands[0], &mode, error) ||
        !vgk_mode_require_progressive(&mode, error))
        return false;
    *desc = vgk_signal_standard(&mode);
    return read_counts(args, desc, error) && read_choices(args, desc, error) &&
           vgk_signal_check(desc, error);
}

static bool read_picture(const struct cli_args *args, struct vgk_signal_desc *desc,
                         struct vgk_image *picture, struct vgk_error *error) {
    const char *path = cli_text(args, "picture");
    if (!path)
        return true;
    if (!vgk_outputs_protect(args->outputs, path, error) || !vgk_png_read(path, picture, error))
        return false;
    desc->picture = picture;
    if (!vgk_signal_check(desc, error))
        return vgk_fail_at(error, "%s", path);
    if (picture->width < desc->h.active || picture->height < desc->v.active)
        cli_note("%s has %dx%d pixels, so the rest of the %dx%d is black", path, picture->width,
                 picture->height, desc->h.active, desc->v.active);
    return true;
}

static bool choose_format(const struct cli_args *args, const char *path, size_t *format,
                          struct vgk_error *error) {
    bool open_choice = cli_has(args, "to") || vgk_path_has_extension(path, formats[FORMAT_PNG]);
    return cli_output_format(args, path, formats, open_choice ? VGK_COUNT(formats) : 1, format,
                             error);
}

static bool claim_outputs(const struct cli_args *args, struct vgk_error *error) {
    if (!cli_has(args, "output")) {
        vgk_fail(error, "no output is named");
        return vgk_hint(error, "give -o reference.vcd, or -o - for standard output");
    }
    const char *path;
    size_t format;
    for (size_t i = 0; (path = cli_nth(args, "output", i)); i++)
        if (!choose_format(args, path, &format, error) ||
            !vgk_outputs_claim(args->outputs, path, error))
            return false;
    return true;
}

static bool write_waveform(FILE *file, const struct vgk_signal_desc *desc, bool with_clock,
                           struct vgk_error *error) {
    struct vgk_vcd_desc signals = {
        .color_bits = desc->color_bits,
        .pixel_clock_hz = with_clock ? desc->pixel_clock_hz : 0,
        .with_enable = desc->with_enable,
    };
    struct vgk_vcd_writer *writer = vgk_vcd_writer_new(file, &signals, error);
    bool written = writer && vgk_signal_generate(desc, vgk_vcd_writer_feed, writer, error);
    vgk_vcd_writer_close(writer);
    return written;
}

static bool write_picture(FILE *file, const struct vgk_signal_desc *desc, struct vgk_error *error) {
    struct vgk_image image = {};
    bool written = vgk_signal_draw(desc, &image, error) && vgk_png_write(file, &image, error);
    vgk_image_free(&image);
    return written;
}

static bool write_output(const struct cli_args *args, const char *path,
                         const struct vgk_signal_desc *desc, struct vgk_error *error) {
    size_t format;
    FILE *file = vgk_outputs_open(args->outputs, path, error);
    if (!file || !choose_format(args, path, &format, error))
        return false;
    bool written = format == FORMAT_PNG
                       ? write_picture(file, desc, error)
                       : write_waveform(file, desc, !cli_has(args, "no-clk"), error);
    /* Closing comes first, because its message for a failed write names the file. */
    return vgk_outputs_close(args->outputs, file, error) && written;
}

static enum cli_status run(const struct cli_args *args, struct vgk_error *error) {
    struct vgk_signal_desc desc;
    struct vgk_image picture = {};
    bool done = read_desc(args, &desc, error) && read_picture(args, &desc, &picture, error) &&
                claim_outputs(args, error);
    const char *path;
    for (size_t i = 0; done && (path = cli_nth(args, "output", i)); i++)
        done = write_output(args, path, &desc, error);
    vgk_image_free(&picture);
    return done && vgk_outputs_commit(args->outputs, error) ? CLI_OK : CLI_FAILED;
}

const struct cli_command signal_command = {
    .name = "signal",
    .summary = "write a reference waveform",
    .usage = "MODE -o FILE [OPTION]...",
    .description =
        "Writes the pins of a design that counts pixels and lines, as a VCD with the signals clk, "
        "hsync, vsync, red, green and blue. The run starts at (0, 0), the first visible pixel, and "
        "shows a test card that lights all four edges.\n"
        "Every number is the mode's unless an option changes it. Give the numbers that your design "
        "will use, and pipe the result into 'vgakit check -' to verify them before you write any "
        "HDL.",
    .examples = "vgakit signal 640x480 -o reference.vcd -o card.png  # a correct signal\n"
                "vgakit signal 720p --picture rocket.png --frames 3 --no-clk -o rocket.vcd  "
                "# your own picture\n"
                "vgakit signal 800x525 --hsync-at 655 --vsync-at 489 --sync-delay 1 -o - | "
                "vgakit check -  # syncs decoded early, then registered",
    .options = {options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
