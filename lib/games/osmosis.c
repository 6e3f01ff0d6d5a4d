#include "games/advance.h"
#include <string.h>
#include <vgakit/osmosis.h>

#define WIDTH 640
#define HEIGHT 480
#define SIDE VGK_MOLECULE_SIDE
#define MIN_XY VGK_DISH_WALL
#define MAX_X (WIDTH - VGK_DISH_WALL - SIDE)
#define MAX_Y (HEIGHT - VGK_DISH_WALL - SIDE)
#define SECOND_FRAMES 60
#define SCRAMBLE_FRAMES 480
#define SAMPLING_FRAMES (2 * VGK_DISH_MOLECULES - 1)
#define BORDER_COLOR 0x0F0

void vgk_osmosis_init(struct vgk_osmosis *game) {
    static const int16_t corners[VGK_DISH_MOLECULES][2] = {
        {400, 120}, {200, 150}, {450, 350}, {250, 400},
        {100, 100}, {500, 200}, {50, 300},  {270, 420},
    };
    *game = (struct vgk_osmosis){
        .time = 60,
        .seconds_left = 60,
        .dish = {.width = WIDTH, .height = HEIGHT, .border = BORDER_COLOR},
        .random = {.state = 1, .taps = 1u << 20 | 1u << 18, .bits = 21},
    };
    for (int i = 0; i < VGK_DISH_MOLECULES; i++)
        game->starts[i] = (struct vgk_molecule){
            .x = corners[i][0],
            .y = corners[i][1],
            .color = i < VGK_DISH_MOLECULES / 2 ? VGK_OSMOSIS_RED : VGK_OSMOSIS_BLUE,
            .right = i & 1,
            .down = i & 2,
            .fast = i == 0 || i == 7,
        };
    memcpy(game->dish.molecules, game->starts, sizeof game->starts);
}

static void enter(struct vgk_osmosis *game, enum vgk_osmosis_state state) {
    game->state = state;
    game->state_frames = 0;
}

static bool before_play(const struct vgk_osmosis *game) {
    return game->state == VGK_OSMOSIS_SETUP || game->state == VGK_OSMOSIS_SCRAMBLE;
}

/* The membrane shows the colors that it stops. */
static vgk_rgb444 membrane_color(const struct vgk_osmosis *game) {
    if (before_play(game))
        return VGK_BLACK;
    uint32_t open = game->state == VGK_OSMOSIS_PLAY ? game->held : 0;
    bool red_passes = open & (VGK_OSMOSIS_RIGHT | VGK_OSMOSIS_OPEN_BOTH);
    bool blue_passes = open & (VGK_OSMOSIS_LEFT | VGK_OSMOSIS_OPEN_BOTH);
    return (red_passes ? 0 : VGK_OSMOSIS_RED) | (blue_passes ? 0 : VGK_OSMOSIS_BLUE);
}

/* Only a molecule that touches the membrane from outside turns, so one inside carries on out. */
static void step_molecule(struct vgk_molecule *molecule, int membrane_x, vgk_rgb444 stopped) {
    int wall_x = molecule->right ? MAX_X : MIN_XY;
    int touching_x = molecule->right ? membrane_x - SIDE : membrane_x + VGK_DISH_WALL;
    if (molecule->x == wall_x || (molecule->x == touching_x && molecule->color & stopped))
        molecule->right = !molecule->right;
    if (molecule->y == (molecule->down ? MAX_Y : MIN_XY))
        molecule->down = !molecule->down;
    molecule->x += molecule->right ? 1 : -1;
    molecule->y += molecule->down ? 1 : -1;
}

static void move_molecules(struct vgk_osmosis *game) {
    vgk_rgb444 stopped = membrane_color(game);
    for (int i = 0; i < VGK_DISH_MOLECULES; i++) {
        struct vgk_molecule *molecule = &game->dish.molecules[i];
        for (int steps = molecule->fast ? 2 : 1; steps > 0; steps--)
            step_molecule(molecule, vgk_dish_membrane_x(&game->dish), stopped);
    }
}

static void take_sample(struct vgk_molecule *start, uint32_t sample) {
    start->x = (int16_t)(MIN_XY + (sample & 0x3FF) % (MAX_X - MIN_XY + 1));
    start->y = (int16_t)(MIN_XY + (sample >> 10 & 0x1FF) % (MAX_Y - MIN_XY + 1));
    start->right = sample >> 19 & 1;
    start->down = sample >> 20 & 1;
    start->fast = (sample ^ sample >> 20) & 1;
}

static void hold_in_reset(struct vgk_osmosis *game) {
    if (game->sampling_frames > 0) {
        uint32_t frame = SAMPLING_FRAMES - game->sampling_frames--;
        if (frame % 2 == 0)
            take_sample(&game->starts[frame / 2], game->random.state);
    }
    memcpy(game->dish.molecules, game->starts, sizeof game->starts);
}

static bool sorted(const struct vgk_dish *dish) {
    int membrane_x = vgk_dish_membrane_x(dish);
    unsigned left = 0, right = 0;
    for (int i = 0; i < VGK_DISH_MOLECULES; i++) {
        const struct vgk_molecule *molecule = &dish->molecules[i];
        if (molecule->x + SIDE <= membrane_x)
            left |= molecule->color;
        else if (molecule->x >= membrane_x + VGK_DISH_WALL)
            right |= molecule->color;
        else
            return false;
    }
    return left != VGK_BLACK && right != VGK_BLACK && (left & right) == 0;
}

static void run_frame(struct vgk_osmosis *game) {
    bool in_reset = game->sampling_frames > 0 || game->held & VGK_OSMOSIS_RANDOMIZE;
    if (in_reset)
        hold_in_reset(game);
    if (game->state == VGK_OSMOSIS_SETUP)
        return;
    if (!in_reset)
        move_molecules(game);
    game->state_frames++;
    if (game->state == VGK_OSMOSIS_SCRAMBLE && game->state_frames == SCRAMBLE_FRAMES) {
        enter(game, VGK_OSMOSIS_PLAY);
    } else if (game->state == VGK_OSMOSIS_PLAY) {
        game->seconds_left -= game->seconds_left > 0 && game->state_frames % SECOND_FRAMES == 0;
        if (!in_reset && sorted(&game->dish))
            enter(game, VGK_OSMOSIS_WIN);
        else if (game->seconds_left == 0)
            enter(game, VGK_OSMOSIS_LOSE);
    }
}

static bool flash_is_off(const struct vgk_osmosis *game) {
    return game->state_frames % SECOND_FRAMES >= SECOND_FRAMES / 2;
}

static void tick(void *model) {
    struct vgk_osmosis *game = model;
    uint32_t pressed = game->inputs & ~game->held;
    game->held = game->inputs;
    game->clock++;
    if (pressed & VGK_OSMOSIS_START && game->state != VGK_OSMOSIS_SCRAMBLE &&
        game->state != VGK_OSMOSIS_PLAY)
        enter(game, VGK_OSMOSIS_SCRAMBLE);
    if (pressed & VGK_OSMOSIS_RANDOMIZE)
        game->sampling_frames = SAMPLING_FRAMES;
    if (before_play(game))
        game->seconds_left = game->time;
    if (++game->frame_clock == VGK_OSMOSIS_FRAME_CLOCKS) {
        game->frame_clock = 0;
        run_frame(game);
    }
    game->dish.membrane = membrane_color(game);
    game->dish.border =
        game->state == VGK_OSMOSIS_WIN && flash_is_off(game) ? VGK_BLACK : BORDER_COLOR;
    vgk_lfsr_step(&game->random);
}

static uint64_t quiet_clocks(const void *model) {
    const struct vgk_osmosis *game = model;
    if (game->inputs != game->held)
        return 0;
    if (game->state == VGK_OSMOSIS_SETUP && game->sampling_frames == 0)
        return VGK_FOREVER;
    return VGK_OSMOSIS_FRAME_CLOCKS - 1 - game->frame_clock;
}

static void skip(void *model, uint64_t clocks) {
    struct vgk_osmosis *game = model;
    game->clock += clocks;
    game->frame_clock = (uint32_t)(game->clock % VGK_OSMOSIS_FRAME_CLOCKS);
    vgk_lfsr_jump(&game->random, clocks);
}

void vgk_osmosis_advance(struct vgk_osmosis *game, uint64_t clocks) {
    vgk_advance(game, clocks, tick, quiet_clocks, skip);
}

vgk_rgb444 vgk_osmosis_pixel(const struct vgk_osmosis *game, int x, int y) {
    return vgk_dish_pixel(&game->dish, x, y);
}

void vgk_osmosis_row(const struct vgk_osmosis *game, int y, vgk_rgb444 *row) {
    vgk_dish_row(&game->dish, y, row);
}

struct vgk_panel vgk_osmosis_panel(const struct vgk_osmosis *game) {
    struct vgk_panel panel = {.leds = 1u << game->state, .led_count = 5, .digit_count = 4};
    if (game->held & VGK_OSMOSIS_SHOW_TIMER || game->state == VGK_OSMOSIS_PLAY ||
        (game->state == VGK_OSMOSIS_LOSE && !flash_is_off(game)))
        vgk_segments_decimal(game->seconds_left, panel.digits, 3);
    return panel;
}
