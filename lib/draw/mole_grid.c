#include "draw/stretch.h"
#include <vgakit/mole_grid.h>

#define CELLS 4
#define MARGIN 8
#define UP_COLOR 0x0F0
#define DOWN_COLOR 0x444

/* The cell along one axis, or -1 in a margin. */
static int cell_of(struct vgk_stretch *stretch, int size) {
    for (int cell = 0; cell < CELLS; cell++)
        if (vgk_stretch_within(stretch, size * cell / CELLS + MARGIN,
                               size * (cell + 1) / CELLS - MARGIN))
            return cell;
    return -1;
}

static inline vgk_rgb444 shade(const void *scene, struct vgk_stretch *stretch, int y) {
    const struct vgk_mole_grid *grid = scene;
    struct vgk_stretch down = vgk_stretch_at(y);
    int row = cell_of(&down, grid->height);
    int column = row < 0 ? -1 : cell_of(stretch, grid->width);
    if (column < 0)
        return VGK_BLACK;
    return grid->moles >> (CELLS * row + column) & 1 ? UP_COLOR : DOWN_COLOR;
}

vgk_rgb444 vgk_mole_grid_pixel(const struct vgk_mole_grid *grid, int x, int y) {
    return vgk_stretch_pixel(shade, grid, x, y);
}

void vgk_mole_grid_row(const struct vgk_mole_grid *grid, int y, vgk_rgb444 *row) {
    vgk_stretch_row(shade, grid, grid->width, y, row);
}
