#include "timing/timing_args.h"
#include <vgakit/mode_custom.h>
#include <vgakit/mode_text.h>
#include <vgakit/path.h>

const struct cli_option timing_options[] = {
    {"latency", "N", "pixels that the color takes to compute from x and y (default 0)"},
    {"vsync-phase", "column0|hsync",
     "where in a line vsync changes (default: hsync for CTA-861 modes but 640x480)"},
    {},
};

bool timing_read_args(const struct cli_args *args, struct vgk_mode *mode,
                      struct vgk_timing_desc *desc, struct vgk_error *error) {
    int phase = -1;
    *desc = (struct vgk_timing_desc){.mode = mode};
    if (!vgk_mode_parse(args->operands[0], mode, error) ||
        !cli_int(args, "latency", 0, VGK_MODE_MAX_TOTAL, &desc->latency, error) ||
        !cli_choice(args, "vsync-phase", &phase, error))
        return false;
    if (phase >= 0)
        desc->vsync_phase = phase ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0;
    return true;
}

static bool find_format(const struct cli_args *args, const char *path,
                        const struct timing_writer *writer, size_t *format,
                        struct vgk_error *error) {
    *format = 0;
    return (writer->first_is_default && !*vgk_path_extension(path) && !cli_has(args, "to")) ||
           cli_output_format(args, path, writer->formats, writer->format_count, format, error);
}

bool timing_write_one(const struct cli_args *args, const char *path,
                      const struct timing_writer *writer, struct vgk_error *error) {
    size_t format;
    if (!find_format(args, path, writer, &format, error))
        return false;
    FILE *file = vgk_outputs_open(args->outputs, path, error);
    return file &&
           writer->write(file, *vgk_path_extension(path) ? path : nullptr, format, writer->data,
                         error) &&
           vgk_outputs_close(args->outputs, file, error);
}

/* Everything is checked before the first byte, since standard output cannot be taken back. */
bool timing_write_all(const struct cli_args *args, const struct timing_writer *writer,
                      struct vgk_error *error) {
    const char *path;
    size_t format;
    for (size_t i = 0; (path = cli_nth(args, "output", i)); i++)
        if (!find_format(args, path, writer, &format, error) ||
            !vgk_outputs_claim(args->outputs, path, error))
            return false;
    for (size_t i = 0; (path = cli_nth(args, "output", i)); i++)
        if (!timing_write_one(args, path, writer, error))
            return false;
    return true;
}

bool timing_commit(const struct cli_args *args, struct vgk_error *error) {
    if (fflush(stdout) != 0)
        return vgk_fail_errno(error, "standard output", "write");
    return vgk_outputs_commit(args->outputs, error);
}
