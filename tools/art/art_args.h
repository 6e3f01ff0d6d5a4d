/* The options that rom and preview share. */
#ifndef VGAKIT_TOOLS_ART_ARGS_H
#define VGAKIT_TOOLS_ART_ARGS_H

#include "cli.h"
#include <vgakit/os.h>
#include <vgakit/rom.h>

extern const struct cli_option art_memory_options[];

/* What the options say of the pixels. Anything that was not given is 0. */
struct art_args {
    struct vgk_color_format color;
    struct vgk_size size, tile;
    vgk_argb key, background;
    int colors, pack_bits, width, radix;
    struct vgk_palette palette;
    struct vgk_color_format palette_format; /* the one that its file has */
};

bool art_read_args(const struct cli_args *args, struct art_args *art, struct vgk_error *error);

/* Leaves the size as it is where the option was not given. */
bool art_size(const struct cli_args *args, const char *name, struct vgk_size *size,
              struct vgk_error *error);

/* Reads the palette, and keeps outputs from replacing it. */
bool art_read_palette(const struct cli_args *args, const char *path, struct art_args *art,
                      struct vgk_error *error);

/* Reads a memory file's bytes with what the options say of its words. */
bool art_parse_memory(const struct art_args *art, const char *path, struct vgk_bytes bytes,
                      struct vgk_memory *memory, struct vgk_error *error);

/* Tries other settings after a failure. Where they fail too, the first error stays. */
bool art_parse_again(const char *path, struct vgk_bytes bytes, const struct vgk_memory_desc *desc,
                     struct vgk_memory *memory, struct vgk_error *error);

/* Puts what the options say of a picture over what its file says. */
void art_describe(const struct art_args *art, struct vgk_layout *layout);

/* Longer than any path that the system takes, so one that is cut short is refused there. */
constexpr int ART_PATH_BYTES = 8192;

/* "out.mem" and "_palette" give "out_palette.mem". An extension replaces the path's own, unless it
 * is nullptr. */
void art_path_beside(char beside[ART_PATH_BYTES], const char *path, const char *suffix,
                     const char *extension);

/* Finds the file that rom wrote beside a memory file, such as its "palette" or its "map". */
bool art_find_beside(char found[ART_PATH_BYTES], const char *path, const char *part);

#endif
