#include "games/advance.h"
#include <string.h>
#include <vgakit/snake.h>

#define COLUMNS VGK_LED_MATRIX_COLUMNS
#define ROWS VGK_LED_MATRIX_ROWS
#define MAX_SCORE 99
#define VERTICAL (VGK_SNAKE_UP | VGK_SNAKE_DOWN)
#define HORIZONTAL (VGK_SNAKE_LEFT | VGK_SNAKE_RIGHT)

static uint8_t after(uint8_t place) {
    return (place + 1) % VGK_SNAKE_MAX_LENGTH;
}

int vgk_snake_length(const struct vgk_snake *game) {
    return (game->head + VGK_SNAKE_MAX_LENGTH - game->tail) % VGK_SNAKE_MAX_LENGTH + 1;
}

static bool is_lit(const struct vgk_snake *game, struct vgk_snake_cell cell) {
    return game->matrix.rows[ROWS - 1 - cell.y] >> (COLUMNS - 1 - cell.x) & 1;
}

static void toggle(struct vgk_snake *game, struct vgk_snake_cell cell) {
    game->matrix.rows[ROWS - 1 - cell.y] ^= 1u << (COLUMNS - 1 - cell.x);
}

static bool same(struct vgk_snake_cell one, struct vgk_snake_cell other) {
    return one.x == other.x && one.y == other.y;
}

static uint32_t half_period(unsigned score) {
    unsigned level = score / 2 % 16;
    return level < 4 ? 22500000 - 5000000 * level : 2500000;
}

void vgk_snake_init(struct vgk_snake *game) {
    *game = (struct vgk_snake){
        .ring = {{0, 0}, {1, 0}, {2, 0}},
        .head = 2,
        .food = {5, 5},
        .matrix = {.width = 640, .height = 480, .lit = 0xF00, .dark = 0x222},
        .heading = VGK_SNAKE_LEFT,
        .clocks_to_move = half_period(0),
        .random = {.state = 0xACE1, .taps = VGK_LFSR16_TAPS, .bits = 16},
    };
    for (int place = 0; place <= game->head; place++)
        toggle(game, game->ring[place]);
    toggle(game, game->food);
}

static void reset(struct vgk_snake *game) {
    uint64_t clock = game->clock;
    uint32_t inputs = game->inputs;
    vgk_snake_init(game);
    game->clock = clock;
    game->inputs = inputs;
    game->held = VGK_SNAKE_RESET;
}

/* The 16 cells that the food tries lie at least four moves apart, so no snake covers them all. */
static void place_food(struct vgk_snake *game) {
    struct vgk_snake_cell food = {(int8_t)(game->random.state & 15),
                                  (int8_t)(game->random.state >> 4 & 7)};
    vgk_lfsr_step(&game->random);
    while (is_lit(game, food))
        food = (struct vgk_snake_cell){(food.x + 3) % COLUMNS, (food.y + 1) % ROWS};
    game->food = food;
    toggle(game, food);
}

static bool is_fatal(const struct vgk_snake *game, struct vgk_snake_cell cell) {
    if (cell.x < 0 || cell.x >= COLUMNS || cell.y < 0 || cell.y >= ROWS)
        return true;
    return is_lit(game, cell) && !same(cell, game->food) && !same(cell, game->ring[game->tail]);
}

static void move(struct vgk_snake *game) {
    game->heading = game->latched_key;
    struct vgk_snake_cell next = game->ring[game->head];
    next.x += (game->heading == VGK_SNAKE_LEFT) - (game->heading == VGK_SNAKE_RIGHT);
    next.y += (game->heading == VGK_SNAKE_UP) - (game->heading == VGK_SNAKE_DOWN);
    if (is_fatal(game, next)) {
        game->state = VGK_SNAKE_DEAD;
        memset(game->matrix.rows, 0xFF, sizeof game->matrix.rows);
        return;
    }
    bool eats = same(next, game->food);
    if (!eats || vgk_snake_length(game) == VGK_SNAKE_MAX_LENGTH) {
        toggle(game, game->ring[game->tail]);
        game->tail = after(game->tail);
    }
    game->head = after(game->head);
    game->ring[game->head] = next;
    if (eats) {
        game->score += game->score < MAX_SCORE;
        place_food(game);
    } else {
        toggle(game, next);
    }
}

/* A key that reverses the snake still starts the game, straight ahead. */
static void latch(struct vgk_snake *game, uint32_t pressed) {
    uint32_t reverse = game->heading ^ ((game->heading & VERTICAL) ? VERTICAL : HORIZONTAL);
    uint32_t keys = pressed & ~reverse;
    if (keys)
        game->latched_key = keys & (0u - keys);
    else if (pressed && !game->latched_key)
        game->latched_key = game->heading;
}

static enum vgk_snake_state running_state(const struct vgk_snake *game) {
    return game->inputs & VGK_SNAKE_PAUSE ? VGK_SNAKE_PAUSED : VGK_SNAKE_PLAYING;
}

static void tick(void *model) {
    struct vgk_snake *game = model;
    game->clock++;
    if (game->inputs & VGK_SNAKE_RESET) {
        reset(game);
        return;
    }
    latch(game, game->inputs & ~game->held & (VERTICAL | HORIZONTAL));
    game->held = game->inputs;
    if (game->state == VGK_SNAKE_PLAYING || game->state == VGK_SNAKE_PAUSED)
        game->state = running_state(game);
    game->play_clocks += game->state == VGK_SNAKE_PLAYING;
    if (--game->clocks_to_move > 0)
        return;
    if (game->state == VGK_SNAKE_PLAYING)
        move(game);
    else if (game->state == VGK_SNAKE_IDLE && game->latched_key)
        game->state = running_state(game);
    game->clocks_to_move = 2 * half_period(game->score);
}

static uint64_t quiet_clocks(const void *model) {
    const struct vgk_snake *game = model;
    if (game->inputs & VGK_SNAKE_RESET)
        return VGK_FOREVER;
    if (game->inputs != game->held)
        return 0;
    bool acts =
        game->state == VGK_SNAKE_PLAYING || (game->state == VGK_SNAKE_IDLE && game->latched_key);
    return acts ? game->clocks_to_move - 1 : VGK_FOREVER;
}

static void skip(void *model, uint64_t clocks) {
    struct vgk_snake *game = model;
    game->clock += clocks;
    game->play_clocks += game->state == VGK_SNAKE_PLAYING ? clocks : 0;
    uint32_t period = 2 * half_period(game->score);
    uint32_t rest = (uint32_t)(clocks % period);
    game->clocks_to_move += (rest < game->clocks_to_move ? 0 : period) - rest;
}

void vgk_snake_advance(struct vgk_snake *game, uint64_t clocks) {
    vgk_advance(game, clocks, tick, quiet_clocks, skip);
}

vgk_rgb444 vgk_snake_pixel(const struct vgk_snake *game, int x, int y) {
    return vgk_led_matrix_pixel(&game->matrix, x, y);
}

void vgk_snake_row(const struct vgk_snake *game, int y, vgk_rgb444 *row) {
    vgk_led_matrix_row(&game->matrix, y, row);
}
