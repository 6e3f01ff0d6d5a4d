/* Snake on a 16x8 LED matrix, as on a DE10-Lite at 50 MHz. Set `inputs`, advance, and read the
 * rest. A key counts on the next clock, without waiting for the keypad's scan. Part of vgakit-core.
 *
 * Cell (x, y) is matrix row 7 - y, column 15 - x: (0, 0) is at the bottom right. */
#ifndef VGAKIT_SNAKE_H
#define VGAKIT_SNAKE_H

#include <stdbool.h>
#include <vgakit/led_matrix.h>
#include <vgakit/lfsr.h>
#include <vgakit/panel.h>

VGK_BEGIN_DECLS

#define VGK_SNAKE_CLOCK_HZ 50000000
#define VGK_SNAKE_MAX_LENGTH 32

/* The directions are as the player sees the matrix. */
enum {
    VGK_SNAKE_UP = 1 << 0,
    VGK_SNAKE_DOWN = 1 << 1,
    VGK_SNAKE_LEFT = 1 << 2,
    VGK_SNAKE_RIGHT = 1 << 3,
    VGK_SNAKE_PAUSE = 1 << 4,
    VGK_SNAKE_RESET = 1 << 5,
};

enum vgk_snake_state { VGK_SNAKE_IDLE, VGK_SNAKE_PLAYING, VGK_SNAKE_PAUSED, VGK_SNAKE_DEAD };

struct vgk_snake_cell {
    int8_t x, y;
};

struct vgk_snake {
    uint32_t inputs;

    enum vgk_snake_state state;
    uint64_t clock;       /* edges so far */
    uint64_t play_clocks; /* those of them in play, since the last reset */
    uint8_t score;
    uint8_t head, tail; /* places in the ring */
    struct vgk_snake_cell ring[VGK_SNAKE_MAX_LENGTH];
    struct vgk_snake_cell food;
    struct vgk_led_matrix matrix;

    /* The rest is private. */
    uint32_t held, heading, latched_key, clocks_to_move;
    struct vgk_lfsr random;
};

/* The scans take one step a millisecond. */
struct vgk_snake_pins {
    uint8_t keypad_rows;     /* four; one is low */
    uint8_t keypad_columns;  /* four inputs; low where a held key joins one to the low row */
    uint8_t matrix_rows;     /* one is low; bit 0 is the top row */
    uint16_t matrix_columns; /* high for the lit dots of that row; bit 0 is the leftmost */
    uint8_t leds;            /* five; one is high */
    uint8_t segments[6];     /* active low, a in bit 0: the score on 5 and 4, then MMSS */
};

VGK_API void vgk_snake_init(struct vgk_snake *game);

/* The same as this many single clocks, in a time that grows only with the events among them. */
VGK_API void vgk_snake_advance(struct vgk_snake *game, uint64_t clocks);

VGK_API int vgk_snake_length(const struct vgk_snake *game);

/* The matrix in a 640x480 frame. */
VGK_API vgk_rgb444 vgk_snake_pixel(const struct vgk_snake *game, int x, int y);
VGK_API void vgk_snake_row(const struct vgk_snake *game, int y, vgk_rgb444 *row);

VGK_API struct vgk_snake_pins vgk_snake_read_pins(const struct vgk_snake *game);
VGK_API struct vgk_panel vgk_snake_panel(const struct vgk_snake *game);

VGK_END_DECLS

#endif
