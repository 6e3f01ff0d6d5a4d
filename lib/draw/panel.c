#include "draw/dot.h"
#include <string.h>
#include <vgakit/panel.h>

#define MARGIN 12
#define LED_PITCH 20
#define STROKE 4
#define BOARD_COLOR 0x112

static vgk_rgb444 led_pixel(const struct vgk_panel *panel, int x, int y) {
    x -= MARGIN;
    y -= (VGK_PANEL_HEIGHT - LED_PITCH) / 2;
    if (x < 0 || x >= panel->led_count * LED_PITCH || y < 0 || y >= LED_PITCH)
        return VGK_BLACK;
    struct vgk_chord dot = vgk_dot_chord(LED_PITCH, y);
    if (x % LED_PITCH < dot.start || x % LED_PITCH >= dot.stop)
        return VGK_BLACK;
    return panel->leds >> (panel->led_count - 1 - x / LED_PITCH) & 1 ? 0x3F3 : 0x132;
}

static vgk_rgb444 digit_pixel(const struct vgk_panel *panel, int width, int x, int y) {
    struct vgk_digits digits = {
        .x = width - MARGIN - panel->digit_count * VGK_DIGIT_STROKES_WIDE * STROKE,
        .y = (VGK_PANEL_HEIGHT - VGK_DIGIT_STROKES_HIGH * STROKE) / 2,
        .stroke = STROKE,
        .count = panel->digit_count,
        .lit = 0xF32,
        .dark = 0x212,
    };
    memcpy(digits.patterns, panel->digits, sizeof digits.patterns);
    return vgk_digits_pixel(&digits, x, y);
}

vgk_rgb444 vgk_panel_pixel(const struct vgk_panel *panel, int width, int x, int y) {
    vgk_rgb444 color = led_pixel(panel, x, y);
    if (color == VGK_BLACK)
        color = digit_pixel(panel, width, x, y);
    return color == VGK_BLACK ? BOARD_COLOR : color;
}
