/* Four by four cells that fill the screen, each with a black margin of 8 pixels. A cell is green
 * while its mole is up, and gray otherwise. Part of vgakit-core. */
#ifndef VGAKIT_MOLE_GRID_H
#define VGAKIT_MOLE_GRID_H

#include <vgakit/color.h>

VGK_BEGIN_DECLS

struct vgk_mole_grid {
    int width, height;
    uint16_t moles; /* bit 4 * row + column is set while that mole is up */
};

/* Black outside the grid. */
VGK_API vgk_rgb444 vgk_mole_grid_pixel(const struct vgk_mole_grid *grid, int x, int y);
VGK_API void vgk_mole_grid_row(const struct vgk_mole_grid *grid, int y, vgk_rgb444 *row);

VGK_END_DECLS

#endif
