/* A board's own displays, and their picture as a strip: LEDs on the left, digits on the right.
 * Part of vgakit-core. */
#ifndef VGAKIT_PANEL_H
#define VGAKIT_PANEL_H

#include <vgakit/seven_segment.h>

VGK_BEGIN_DECLS

#define VGK_PANEL_HEIGHT 56

struct vgk_panel {
    uint32_t leds; /* bit 0 is the rightmost, as on the boards */
    int led_count; /* up to 32 */
    int digit_count;
    uint8_t digits[VGK_DIGITS_MAX]; /* patterns, from the right */
};

VGK_API vgk_rgb444 vgk_panel_pixel(const struct vgk_panel *panel, int width, int x, int y);

VGK_END_DECLS

#endif
