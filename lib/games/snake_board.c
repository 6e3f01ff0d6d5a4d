/* What the snake's board shows and scans. */
#include "games/advance.h"
#include <stddef.h>
#include <vgakit/snake.h>

#define SCAN_CLOCKS (VGK_SNAKE_CLOCK_HZ / 1000)
#define KEYPAD_SIDE 4
#define MAX_SECONDS (99 * 60 + 59)
#define LEDS 5

struct vgk_panel vgk_snake_panel(const struct vgk_snake *game) {
    unsigned seconds = (unsigned)vgk_sooner(game->play_clocks / VGK_SNAKE_CLOCK_HZ, MAX_SECONDS);
    struct vgk_panel panel = {
        .leds = 1u << (game->score / 2 < LEDS ? game->score / 2 : LEDS - 1),
        .led_count = LEDS,
        .digit_count = 6,
    };
    vgk_segments_decimal(seconds % 60, panel.digits, 2);
    vgk_segments_decimal(seconds / 60, panel.digits + 2, 2);
    vgk_segments_decimal(game->score, panel.digits + 4, 2);
    return panel;
}

static uint8_t keypad_columns(uint32_t inputs, unsigned low_row) {
    static const uint8_t keys[KEYPAD_SIDE][KEYPAD_SIDE] = {
        [0][1] = VGK_SNAKE_UP,
        [2][1] = VGK_SNAKE_DOWN,
        [1][0] = VGK_SNAKE_LEFT,
        [1][2] = VGK_SNAKE_RIGHT,
    };
    unsigned levels = 0;
    for (int column = 0; column < KEYPAD_SIDE; column++)
        levels |= inputs & keys[low_row][column] ? 0 : 1u << column;
    return (uint8_t)levels;
}

struct vgk_snake_pins vgk_snake_read_pins(const struct vgk_snake *game) {
    struct vgk_panel panel = vgk_snake_panel(game);
    unsigned row = (unsigned)(game->clock / SCAN_CLOCKS % VGK_LED_MATRIX_ROWS);
    struct vgk_snake_pins pins = {
        .keypad_rows = (uint8_t)(0xF ^ 1u << row % KEYPAD_SIDE),
        .keypad_columns = keypad_columns(game->inputs, row % KEYPAD_SIDE),
        .matrix_rows = (uint8_t)(0xFF ^ 1u << row),
        .matrix_columns = game->matrix.rows[row],
        .leds = (uint8_t)panel.leds,
    };
    for (size_t i = 0; i < VGK_COUNT(pins.segments); i++)
        pins.segments[i] = vgk_segments_active_low(panel.digits[i], VGK_SEGMENT_A_IN_BIT0);
    return pins;
}
