/* The files that vgakit rom writes: each -o for each input, and the palettes, tile maps and .mem
 * files that go beside them. */
#ifndef VGAKIT_TOOLS_ROM_OUTPUTS_H
#define VGAKIT_TOOLS_ROM_OUTPUTS_H

#include "cli.h"
#include <vgakit/rom.h>

enum rom_part { ROM_PIXELS, ROM_PALETTE, ROM_MAP };

struct rom_output {
    char *path;
    size_t input, format;
    enum rom_part part;
    const char *load_path; /* of the .mem that a module loads */
    bool is_input;         /* a file beside an output, which has to hold its result already */
    bool is_stream;        /* standard output or a device, with no folder for other files */
    bool written;
};

/* In the order of the inputs. Start it as {}. */
struct rom_outputs {
    const struct cli_args *args;
    struct rom_output *list;
    size_t count, done;
    bool binary;
};

/* Names and claims every file, before any work is done. */
bool rom_outputs_plan(struct rom_outputs *outputs, const struct cli_args *args,
                      struct vgk_error *error);

/* Writes the files of one input. The inputs come in their order. */
bool rom_outputs_write(struct rom_outputs *outputs, size_t input, const struct vgk_rom *rom,
                       struct vgk_error *error);

void rom_outputs_free(struct rom_outputs *outputs);

#endif
