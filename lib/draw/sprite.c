#include <vgakit/sprite.h>

const uint32_t *vgk_sprite_ship(void) {
    /* The words of: vgakit rom examples/ship.png --color mask -o ship.mem */
    static const uint32_t rows[VGK_SPRITE_SIDE] = {
        0x00018000, 0x00018000, 0x0003C000, 0x0003C000, 0x0007E000, 0x0007E000, 0x0007E000,
        0x000FF000, 0x000E7000, 0x000C3000, 0x000C3000, 0x081C3800, 0x081C3800, 0x081E7810,
        0x081FF810, 0x083FFC10, 0x087FFE10, 0x1CF7EF38, 0x1DF7EFB8, 0x1FF7EFF8, 0x1FF7EFF8,
        0x3FF7EFFC, 0x7FF7EFFE, 0xF9F7EF9F, 0xF3F7EFCF, 0xE7FFFFE7, 0xFFCFF3FF, 0xFE0FF07F,
        0xF01FF80F, 0xC01FF803, 0x803FFC01, 0x0037EC00,
    };
    return rows;
}
