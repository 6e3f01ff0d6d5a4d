/* A memory as source code: a ROM or sprite module, or a C array.
 *
 * A ROM has the ports clk, addr and data. A sprite has clk, x, y, color and opaque, with orient
 * where it rotates and frame where it is a sheet. Both answer one clock after they are asked. */
#ifndef VGAKIT_ROM_MODULE_H
#define VGAKIT_ROM_MODULE_H

#include <vgakit/memory_file.h>

VGK_BEGIN_DECLS

enum vgk_rom_language { VGK_ROM_VERILOG, VGK_ROM_SYSTEMVERILOG, VGK_ROM_VHDL, VGK_ROM_C };

/* C takes only the language and the path. */
struct vgk_rom_module_desc {
    enum vgk_rom_language language;
    const char *path; /* the module is named after this file, as far as the languages allow */
    bool sprite;
    bool rotate; /* quarter turns counter-clockwise, for a square sprite */
    bool logic;  /* an unregistered case statement, with no clk and no initial contents */
    const struct vgk_memory *palette; /* for a sprite whose pixels are indexes */
    const char *load_path;            /* a .mem to load, or NULL to hold the contents */
    bool load_binary;
};

/* Fails before it writes anything. Write errors stay in the stream. */
VGK_API bool vgk_rom_module_write(FILE *file, const struct vgk_memory *memory,
                                  const struct vgk_rom_module_desc *desc, struct vgk_error *error);

VGK_END_DECLS

#endif
