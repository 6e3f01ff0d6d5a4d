#include "games/advance.h"
#include <stddef.h>
#include <vgakit/ship.h>
#include <vgakit/starfield.h>

#define STEP_CLOCKS (1u << 19)
#define FRAME_CLOCKS (1344u * 806u)
#define REPEAT_STEPS 32
#define SPEED_PX 2
#define SIDE VGK_SPRITE_SIDE

void vgk_ship_init(struct vgk_ship *game, const struct vgk_ship_desc *desc) {
    *game = (struct vgk_ship){
        .sprite = {.rows = desc && desc->ship_rows ? desc->ship_rows : vgk_sprite_ship(),
                   .x = (VGK_SHIP_WIDTH - SIDE) / 2,
                   .y = (VGK_SHIP_HEIGHT - SIDE) / 2},
        .flame = {.rows = desc ? desc->flame_rows : NULL},
        .noise = {.state = 0xACE1, .taps = VGK_LFSR16_TAPS, .bits = 16},
    };
}

/* 1 where this button turns the ship in this step. */
static unsigned turns(const struct vgk_ship *game, unsigned button, uint8_t *held_steps) {
    bool tapped = game->tapped & button, held = game->buttons.level & button;
    if (held && !tapped && ++*held_steps < REPEAT_STEPS)
        return 0;
    *held_steps = 0;
    return tapped || held;
}

static int clamp(int value, int max) {
    return value < 0 ? 0 : value > max ? max : value;
}

static void step(struct vgk_ship *game) {
    struct vgk_sprite *ship = &game->sprite;
    ship->orient += turns(game, VGK_SHIP_LEFT, &game->held_steps[0]);
    ship->orient -= turns(game, VGK_SHIP_RIGHT, &game->held_steps[1]);
    ship->orient %= 4;
    game->tapped = 0;

    uint32_t held = game->buttons.level;
    int speed = (held & VGK_SHIP_UP ? SPEED_PX : 0) - (held & VGK_SHIP_DOWN ? SPEED_PX : 0);
    struct vgk_point ahead = vgk_orient_ahead(ship->orient);
    ship->x = clamp(ship->x + ahead.x * speed, VGK_SHIP_WIDTH - SIDE);
    ship->y = clamp(ship->y + ahead.y * speed, VGK_SHIP_HEIGHT - SIDE);
}

static void tick(void *model) {
    struct vgk_ship *game = model;
    game->tapped |= vgk_synchronizer_rose(&game->buttons) & (VGK_SHIP_LEFT | VGK_SHIP_RIGHT);
    if (++game->clock % STEP_CLOCKS == 0)
        step(game);
    if (++game->frame_clock == FRAME_CLOCKS) {
        game->frame_clock = 0;
        game->flame.frame++;
    }
    vgk_synchronizer_tick(&game->buttons, game->inputs);
    game->flame_lit = game->buttons.level & VGK_SHIP_UP;
    game->amplifier = game->buttons.level & (VGK_SHIP_UP | VGK_SHIP_DOWN);
    game->audio = game->amplifier && (game->noise.state >> 15 & 1);
    vgk_lfsr_step(&game->noise);
}

static uint64_t quiet_clocks(const void *model) {
    const struct vgk_ship *game = model;
    if (!vgk_synchronizer_settled(&game->buttons, game->inputs))
        return 0;
    if (!game->inputs && !game->tapped && !game->held_steps[0] && !game->held_steps[1])
        return VGK_FOREVER;
    return STEP_CLOCKS - 1 - game->clock % STEP_CLOCKS;
}

static void skip(void *model, uint64_t clocks) {
    struct vgk_ship *game = model;
    game->clock += clocks;
    game->flame.frame = (uint32_t)(game->clock / FRAME_CLOCKS);
    game->frame_clock = (uint32_t)(game->clock % FRAME_CLOCKS);
    vgk_lfsr_jump(&game->noise, clocks);
}

void vgk_ship_advance(struct vgk_ship *game, uint64_t clocks) {
    vgk_advance(game, clocks, tick, quiet_clocks, skip);
}

/* Along one axis: whether the ship or its flame, on whichever side, could reach a position. */
static bool in_reach(int position, int corner) {
    return (unsigned)position - (unsigned)(corner - SIDE) < 3 * SIDE;
}

vgk_rgb444 vgk_ship_pixel(const struct vgk_ship *game, int x, int y) {
    const struct vgk_sprite *ship = &game->sprite;
    if (in_reach(y, ship->y) && in_reach(x, ship->x)) {
        if (vgk_sprite_covers(ship, x, y))
            return VGK_WHITE;
        if (game->flame_lit && vgk_flame_covers(&game->flame, ship, x, y))
            return VGK_FLAME_COLOR;
    }
    return vgk_starfield_pixel(x, y);
}

void vgk_ship_row(const struct vgk_ship *game, int y, vgk_rgb444 *row) {
    vgk_starfield_row(VGK_SHIP_WIDTH, y, row);
    if (!in_reach(y, game->sprite.y))
        return;
    int x = clamp(game->sprite.x - SIDE, VGK_SHIP_WIDTH);
    for (; x < VGK_SHIP_WIDTH && in_reach(x, game->sprite.x); x++)
        row[x] = vgk_ship_pixel(game, x, y);
}
