/* A dish of 16x16 molecules, with a border around it and a membrane down its middle, both 8 pixels
 * thick. Molecules cover the membrane, and earlier ones cover later ones. Part of vgakit-core. */
#ifndef VGAKIT_MOLECULES_H
#define VGAKIT_MOLECULES_H

#include <stdbool.h>
#include <vgakit/color.h>

VGK_BEGIN_DECLS

#define VGK_DISH_MOLECULES 8
#define VGK_DISH_WALL 8
#define VGK_MOLECULE_SIDE 16

struct vgk_molecule {
    int16_t x, y;           /* the top-left corner */
    vgk_rgb444 color;       /* black for none */
    bool right, down, fast; /* how it moves, which the picture does not show */
};

struct vgk_dish {
    int width, height;
    vgk_rgb444 border, membrane; /* black for none */
    struct vgk_molecule molecules[VGK_DISH_MOLECULES];
};

/* The membrane's first column. */
static inline int vgk_dish_membrane_x(const struct vgk_dish *dish) {
    return (dish->width - VGK_DISH_WALL) / 2;
}

/* Black outside the dish. */
VGK_API vgk_rgb444 vgk_dish_pixel(const struct vgk_dish *dish, int x, int y);
VGK_API void vgk_dish_row(const struct vgk_dish *dish, int y, vgk_rgb444 *row);

VGK_END_DECLS

#endif
