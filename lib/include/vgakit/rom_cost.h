/* What ROMs cost in block RAM. The count follows the choices that Yosys makes. A tool may build a
 * small ROM from logic, and a vendor's tool may round a depth up. */
#ifndef VGAKIT_ROM_COST_H
#define VGAKIT_ROM_COST_H

#include <vgakit/board.h>
#include <vgakit/rom.h>

VGK_BEGIN_DECLS

/* Ends in .5 where half of a block that splits is enough. 0 for VGK_RAM_NONE. */
VGK_API double vgk_memory_blocks(enum vgk_ram_kind kind, size_t depth, int width);

/* The pixels and the tile map. A palette is small enough for logic, and does not count. Like
 * vgk_rom_fit, it needs the sizes and layouts only, and not the words. */
VGK_API double vgk_rom_blocks(enum vgk_ram_kind kind, const struct vgk_rom *rom);

struct vgk_rom_option {
    char text[48]; /* such as "--colors 16" */
    double blocks;
};

struct vgk_rom_fit {
    double blocks;
    bool fits;
    /* Where they do not fit: changes to the command, any one of which makes them fit. */
    int option_count;
    struct vgk_rom_option options[4];
};

/* For all these ROMs together. Nothing fits a board without block RAM. */
VGK_API struct vgk_rom_fit vgk_rom_fit(const struct vgk_board *board, const struct vgk_rom *roms,
                                       size_t count);

VGK_END_DECLS

#endif
