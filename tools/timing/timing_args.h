/* What mode, clock and sync share: the timing options, and writing each -o. */
#ifndef VGAKIT_TOOLS_TIMING_ARGS_H
#define VGAKIT_TOOLS_TIMING_ARGS_H

#include "cli.h"
#include <vgakit/mode_file.h>

/* --latency and --vsync-phase. */
extern const struct cli_option timing_options[];

/* Reads those and the MODE operand. The desc then points to the mode. */
bool timing_read_args(const struct cli_args *args, struct vgk_mode *mode,
                      struct vgk_timing_desc *desc, struct vgk_error *error);

struct timing_writer {
    const char *const *formats;
    size_t format_count;
    bool first_is_default; /* for a path with no extension */
    /* The path is nullptr where it has no extension, as with "-" or a device. */
    bool (*write)(FILE *file, const char *path, size_t format, const void *data,
                  struct vgk_error *error);
    const void *data;
};

bool timing_write_one(const struct cli_args *args, const char *path,
                      const struct timing_writer *writer, struct vgk_error *error);

/* Writes every -o, and commits none: the answer is printed first. */
bool timing_write_all(const struct cli_args *args, const struct timing_writer *writer,
                      struct vgk_error *error);

/* Names the files, unless printing the answer failed. */
bool timing_commit(const struct cli_args *args, struct vgk_error *error);

#endif
