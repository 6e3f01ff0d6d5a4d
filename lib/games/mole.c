#include "games/advance.h"
#include <stddef.h>
#include <vgakit/mole.h>
#include <vgakit/mole_grid.h>

#define SECOND ((uint64_t)VGK_MOLE_CLOCK_HZ)
#define WAIT (3 * SECOND)
#define ROUND_SECONDS 90
#define MAX_SCORE 99
#define SEED 56394
#define RESET_SEED 0xFFFF
#define TAPS (1u << 15 | 1u << 14 | 1u << 12 | 1u << 3)
#define GAME_OVER_COLOR 0xF00

static void start_round(struct vgk_mole *game) {
    game->moles = game->rising = 0;
    game->score = game->spawns = 0;
    game->seconds_left = ROUND_SECONDS;
    game->game_over = game->scoring = false;
    game->start_edge = game->clock + WAIT;
    game->spawn_edge = game->start_edge + SECOND;
}

void vgk_mole_init(struct vgk_mole *game) {
    *game = (struct vgk_mole){.second_edge = SECOND / 2, .random = {.taps = TAPS, .bits = 16}};
    start_round(game);
}

/* A spawn comes no sooner than the mole before it expires, so no two are ever up at once. */
static void run_moles(struct vgk_mole *game) {
    game->scoring = vgk_synchronizer_changed(&game->switches) & game->moles;
    if (game->scoring || game->clock == game->expiry_edge)
        game->moles = 0;
    if (game->rising) {
        game->moles = game->rising;
        game->rising = 0;
        game->expiry_edge = game->clock + SECOND;
    }
    if (game->clock == game->spawn_edge) {
        uint32_t random = game->random.state;
        game->rising = (uint16_t)(1u << (random & 15));
        game->spawn_edge += SECOND + ((random >> 4 & 15) << 23);
        game->spawns++;
    }
}

static void count_second(struct vgk_mole *game) {
    game->second_edge += SECOND;
    if (game->clock <= game->start_edge)
        return;
    if (game->seconds_left > 0) {
        game->seconds_left--;
        return;
    }
    game->game_over = true;
    game->moles = game->rising = 0;
}

static void tick(void *model) {
    struct vgk_mole *game = model;
    game->clock++;
    game->score += game->scoring && game->score < MAX_SCORE;
    game->scoring = false;
    if (!game->game_over)
        run_moles(game);
    if (game->clock == game->second_edge)
        count_second(game);
    vgk_synchronizer_tick(&game->switches, game->inputs & VGK_MOLE_SWITCHES);
    vgk_lfsr_step(&game->random);
    if (game->clock == 1)
        game->random.state = SEED;
    if (game->inputs & VGK_MOLE_RESET) {
        game->random.state = RESET_SEED;
        start_round(game);
    }
}

static uint64_t quiet_clocks(const void *model) {
    const struct vgk_mole *game = model;
    bool resetting = game->inputs & VGK_MOLE_RESET;
    if (game->clock == 0 || game->scoring || game->rising ||
        !vgk_synchronizer_settled(&game->switches, game->inputs & VGK_MOLE_SWITCHES))
        return 0;
    if (resetting)
        return game->start_edge == game->clock + WAIT ? VGK_FOREVER : 0;
    if (game->game_over)
        return VGK_FOREVER;
    uint64_t edge = vgk_sooner(game->second_edge, game->spawn_edge);
    return vgk_sooner(edge, game->moles ? game->expiry_edge : VGK_FOREVER) - game->clock - 1;
}

static void skip(void *model, uint64_t clocks) {
    struct vgk_mole *game = model;
    game->clock += clocks;
    if (game->second_edge <= game->clock)
        game->second_edge += ((game->clock - game->second_edge) / SECOND + 1) * SECOND;
    if (game->inputs & VGK_MOLE_RESET)
        start_round(game);
    else
        vgk_lfsr_jump(&game->random, clocks);
}

void vgk_mole_advance(struct vgk_mole *game, uint64_t clocks) {
    vgk_advance(game, clocks, tick, quiet_clocks, skip);
}

static struct vgk_mole_grid grid_of(const struct vgk_mole *game) {
    return (struct vgk_mole_grid){VGK_MOLE_WIDTH, VGK_MOLE_HEIGHT, game->moles};
}

vgk_rgb444 vgk_mole_pixel(const struct vgk_mole *game, int x, int y) {
    struct vgk_mole_grid grid = grid_of(game);
    return game->game_over ? GAME_OVER_COLOR : vgk_mole_grid_pixel(&grid, x, y);
}

void vgk_mole_row(const struct vgk_mole *game, int y, vgk_rgb444 *row) {
    struct vgk_mole_grid grid = grid_of(game);
    if (!game->game_over)
        vgk_mole_grid_row(&grid, y, row);
    else
        for (int x = 0; x < VGK_MOLE_WIDTH; x++)
            row[x] = GAME_OVER_COLOR;
}

struct vgk_panel vgk_mole_panel(const struct vgk_mole *game) {
    struct vgk_panel panel = {
        .leds = game->moles | (uint32_t)game->game_over << 16, .led_count = 17, .digit_count = 8};
    vgk_segments_decimal(game->seconds_left, panel.digits, 3);
    vgk_segments_decimal(game->score, panel.digits + 5, 3);
    return panel;
}

struct vgk_mole_pins vgk_mole_read_pins(const struct vgk_mole *game) {
    struct vgk_panel panel = vgk_mole_panel(game);
    struct vgk_mole_pins pins = {.leds = game->moles, .game_over_led = game->game_over};
    for (size_t i = 0; i < VGK_COUNT(pins.segments); i++)
        pins.segments[i] = vgk_segments_active_low(panel.digits[i], VGK_SEGMENT_A_IN_BIT6);
    return pins;
}
