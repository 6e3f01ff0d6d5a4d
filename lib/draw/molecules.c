#include "draw/stretch.h"
#include <vgakit/molecules.h>

static inline vgk_rgb444 shade(const void *scene, struct vgk_stretch *stretch, int y) {
    const struct vgk_dish *dish = scene;
    if (y < 0 || y >= dish->height || !vgk_stretch_within(stretch, 0, dish->width))
        return VGK_BLACK;
    if (y < VGK_DISH_WALL || y >= dish->height - VGK_DISH_WALL ||
        !vgk_stretch_within(stretch, VGK_DISH_WALL, dish->width - VGK_DISH_WALL))
        return dish->border;
    for (int i = 0; i < VGK_DISH_MOLECULES; i++) {
        const struct vgk_molecule *molecule = &dish->molecules[i];
        if ((unsigned)(y - molecule->y) < VGK_MOLECULE_SIDE && molecule->color != VGK_BLACK &&
            vgk_stretch_within(stretch, molecule->x, molecule->x + VGK_MOLECULE_SIDE))
            return molecule->color;
    }
    int membrane_x = vgk_dish_membrane_x(dish);
    return vgk_stretch_within(stretch, membrane_x, membrane_x + VGK_DISH_WALL) ? dish->membrane
                                                                               : VGK_BLACK;
}

vgk_rgb444 vgk_dish_pixel(const struct vgk_dish *dish, int x, int y) {
    return vgk_stretch_pixel(shade, dish, x, y);
}

void vgk_dish_row(const struct vgk_dish *dish, int y, vgk_rgb444 *row) {
    vgk_stretch_row(shade, dish, dish->width, y, row);
}
