/* A system's state as JSON. */
#include "play.h"

static json_t *set_bits(uint32_t bits) {
    json_t *numbers = json_array();
    for (int number = 0; bits; number++, bits >>= 1)
        if (bits & 1)
            numbers = cli_json_append(numbers, json_integer(number));
    return numbers;
}

static json_t *mole_json(const struct vgk_mole *game) {
    return json_pack("{si si so sb si}", "score", game->score, "seconds_left", game->seconds_left,
                     "moles", set_bits(game->moles), "game_over", game->game_over, "spawns",
                     game->spawns);
}

static json_t *ship_json(const struct vgk_ship *game) {
    return json_pack("{si si si sb sb}", "x", game->sprite.x, "y", game->sprite.y, "orient",
                     (int)game->sprite.orient, "flame", game->flame_lit, "amplifier",
                     game->amplifier);
}

static json_t *osmosis_json(const struct vgk_osmosis *game) {
    static const char *const states[] = {"setup", "scramble", "play", "win", "lose"};
    json_t *molecules = json_array();
    for (int i = 0; i < VGK_DISH_MOLECULES; i++) {
        const struct vgk_molecule *molecule = &game->dish.molecules[i];
        const char *color = molecule->color == VGK_OSMOSIS_RED ? "red" : "blue";
        molecules = cli_json_append(molecules,
                                    json_pack("{si si ss sb sb sb}", "x", molecule->x, "y",
                                              molecule->y, "color", color, "right", molecule->right,
                                              "down", molecule->down, "fast", molecule->fast));
    }
    return json_pack("{ss si so}", "state", states[game->state], "seconds_left", game->seconds_left,
                     "molecules", molecules);
}

static json_t *cell_json(struct vgk_snake_cell cell) {
    return json_pack("[ii]", cell.x, cell.y);
}

static json_t *snake_json(const struct vgk_snake *game) {
    static const char *const states[] = {"idle", "play", "pause", "dead"};
    json_t *body = json_array();
    int length = vgk_snake_length(game);
    for (int i = 0; i < length; i++)
        body =
            cli_json_append(body, cell_json(game->ring[(game->tail + i) % VGK_SNAKE_MAX_LENGTH]));
    return json_pack("{ss si si so so so}", "state", states[game->state], "score", game->score,
                     "length", length, "head", cell_json(game->ring[game->head]), "food",
                     cell_json(game->food), "body", body);
}

static json_t *model_json(const struct vgk_system *system) {
    switch (system->id) {
    case VGK_SYSTEM_MOLE:
        return mole_json(&system->as.mole);
    case VGK_SYSTEM_SHIP:
        return ship_json(&system->as.ship);
    case VGK_SYSTEM_OSMOSIS:
        return osmosis_json(&system->as.osmosis);
    default:
        return snake_json(&system->as.snake);
    }
}

static char read_digit(uint8_t pattern) {
    for (unsigned digit = 0; digit < 10; digit++)
        if (vgk_segments_of(digit) == pattern)
            return (char)('0' + digit);
    return ' ';
}

json_t *play_state_json(const struct vgk_player *player) {
    struct vgk_panel panel = vgk_system_panel(&player->system);
    char digits[VGK_DIGITS_MAX + 1] = "";
    for (int i = 0; i < panel.digit_count; i++)
        digits[i] = read_digit(panel.digits[panel.digit_count - 1 - i]);
    json_t *state = model_json(&player->system);
    json_t *board = json_pack("{so ss sI}", "leds", set_bits(panel.leds), "digits", digits,
                              "clocks", (json_int_t)player->clock);
    return cli_json_merge(state, board);
}
