/* A matrix of 16 by 8 round dots, as large as fits, in the middle of a black screen.
 * Part of vgakit-core. */
#ifndef VGAKIT_LED_MATRIX_H
#define VGAKIT_LED_MATRIX_H

#include <vgakit/color.h>

VGK_BEGIN_DECLS

#define VGK_LED_MATRIX_COLUMNS 16
#define VGK_LED_MATRIX_ROWS 8

struct vgk_led_matrix {
    int width, height; /* of the screen */
    vgk_rgb444 lit, dark;
    uint16_t rows[VGK_LED_MATRIX_ROWS]; /* from the top; bit 0 is the leftmost column */
};

VGK_API vgk_rgb444 vgk_led_matrix_pixel(const struct vgk_led_matrix *matrix, int x, int y);
VGK_API void vgk_led_matrix_row(const struct vgk_led_matrix *matrix, int y, vgk_rgb444 *row);

VGK_END_DECLS

#endif
