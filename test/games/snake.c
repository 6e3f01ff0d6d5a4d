#include "support/suite.h"
#include <vgakit/snake.h>

constexpr uint64_t N = 22'500'000;

static struct vgk_snake game;

static void power_up(void) {
    vgk_snake_init(&game);
}

static void hold(uint32_t inputs, uint64_t clocks) {
    game.inputs = inputs;
    vgk_snake_advance(&game, clocks);
}

/* Holds a key up to and including the next game tick. */
static void steer(uint32_t key) {
    hold(key, game.clocks_to_move);
}

static bool head_is(int x, int y) {
    return game.ring[game.head].x == x && game.ring[game.head].y == y;
}

START_TEST(the_tick_that_leaves_idle_does_not_move) {
    hold(VGK_SNAKE_LEFT, 1);
    hold(0, N - 2);
    ck_assert_int_eq(game.state, VGK_SNAKE_IDLE);
    hold(0, 1);
    ck_assert(game.state == VGK_SNAKE_PLAYING && head_is(2, 0));
    hold(0, 2 * N - 1);
    ck_assert(head_is(2, 0));
    hold(0, 1);
    ck_assert(head_is(3, 0) && vgk_snake_length(&game) == 3);
}
END_TEST

START_TEST(a_reversing_key_is_ignored) {
    steer(VGK_SNAKE_RIGHT);
    steer(VGK_SNAKE_RIGHT);
    ck_assert(head_is(3, 0));
    hold(VGK_SNAKE_UP, 5);
    steer(VGK_SNAKE_RIGHT);
    steer(VGK_SNAKE_DOWN);
    ck_assert(head_is(3, 2) && game.state == VGK_SNAKE_PLAYING);
}
END_TEST

START_TEST(pause_holds_the_snake_and_the_play_time) {
    hold(VGK_SNAKE_UP, 3 * N);
    hold(VGK_SNAKE_PAUSE, 1000 * N);
    ck_assert(game.state == VGK_SNAKE_PAUSED && head_is(2, 1));
    hold(0, 2 * N);
    ck_assert(game.state == VGK_SNAKE_PLAYING && head_is(2, 2));
    ck_assert_uint_eq(game.play_clocks, 4 * N);
}
END_TEST

START_TEST(a_wall_kills_and_lights_every_dot_until_reset) {
    hold(VGK_SNAKE_DOWN, 3 * N);
    hold(VGK_SNAKE_UP, 100 * N);
    ck_assert_int_eq(game.state, VGK_SNAKE_DEAD);
    for (int row = 0; row < 8; row++)
        ck_assert_uint_eq(game.matrix.rows[row], 0xFFFF);
    hold(VGK_SNAKE_RESET, 1);
    hold(0, 100 * N);
    static const uint16_t start[8] = {[2] = 1 << 10, [7] = 0xE000};
    ck_assert(game.state == VGK_SNAKE_IDLE && game.play_clocks == 0);
    ck_assert_mem_eq(game.matrix.rows, start, sizeof start);
}
END_TEST

/* A round trip through every cell: along the rows, and back down column 0. */
static uint32_t tour_key(void) {
    struct vgk_snake_cell head = game.ring[game.head];
    if (head.x == 0)
        return head.y == 0 ? VGK_SNAKE_LEFT : VGK_SNAKE_DOWN;
    if (head.y % 2 == 0)
        return head.x == 15 ? VGK_SNAKE_UP : VGK_SNAKE_LEFT;
    return head.x == 1 && head.y < 7 ? VGK_SNAKE_UP : VGK_SNAKE_RIGHT;
}

static void eat(void) {
    struct vgk_snake_cell food = game.food;
    while (!head_is(food.x, food.y) && game.state != VGK_SNAKE_DEAD)
        steer(tour_key());
}

START_TEST(the_tail_is_not_body_but_the_rest_is) {
    for (int meal = 0; meal <= _i; meal++)
        eat();
    for (int move = 0; move < 3; move++)
        steer(0);
    uint32_t back = game.heading ^ (VGK_SNAKE_LEFT | VGK_SNAKE_RIGHT);
    steer(VGK_SNAKE_UP);
    steer(back);
    steer(VGK_SNAKE_DOWN);
    ck_assert_int_eq(vgk_snake_length(&game), 4 + _i);
    ck_assert_int_eq(game.state, _i ? VGK_SNAKE_DEAD : VGK_SNAKE_PLAYING);
}
END_TEST

static bool on_snake(int x, int y) {
    for (int i = 0; i < vgk_snake_length(&game); i++) {
        struct vgk_snake_cell cell = game.ring[(game.tail + i) % 32];
        if (cell.x == x && cell.y == y)
            return true;
    }
    return false;
}

START_TEST(a_long_game_keeps_the_rules_of_food_length_score_and_speed) {
    static const int first_food[][2] = {{1, 6}, {3, 4}, {7, 0}};
    unsigned random = 0xACE1;
    int most_moves = 0;
    for (int meal = 1; meal <= 120; meal++) {
        eat();
        int score = meal < 99 ? meal : 99, half = 22500000 - 5000000 * (score / 2 % 16);
        ck_assert_int_eq(game.score, score);
        ck_assert_int_eq(vgk_snake_length(&game), meal < 29 ? 3 + meal : 32);
        ck_assert_int_eq(game.clocks_to_move, 2 * (half < 2500000 ? 2500000 : half));
        ck_assert_uint_eq(vgk_snake_read_pins(&game).leds, 1u << (score < 8 ? score / 2 : 4));
        int x = (int)(random & 15), y = (int)(random >> 4 & 7), moves = 0;
        ck_assert(meal > 3 || (x == first_food[meal - 1][0] && y == first_food[meal - 1][1]));
        for (; on_snake(x, y); moves++)
            x = (x + 3) % 16, y = (y + 1) % 8;
        ck_assert(game.food.x == x && game.food.y == y);
        most_moves = moves > most_moves ? moves : most_moves;
        random = random << 1 | ((random >> 15 ^ random >> 13 ^ random >> 12 ^ random >> 10) & 1);
    }
    ck_assert_int_ge(most_moves, 2);
}
END_TEST

START_TEST(the_board_scans_keypad_and_matrix_at_1_khz) {
    static const uint8_t keys[4][4] = {
        {0xD, 0xF, 0xF, 0xF}, {0xF, 0xF, 0xD, 0xF}, {0xF, 0xE, 0xF, 0xF}, {0xF, 0xB, 0xF, 0xF}};
    for (unsigned step = 0; step < 16; step++, hold(game.inputs, 1)) {
        hold(VGK_SNAKE_UP << _i, 49999);
        struct vgk_snake_pins pins = vgk_snake_read_pins(&game);
        ck_assert_uint_eq(pins.keypad_rows, 0xF & ~(1u << step % 4));
        ck_assert_uint_eq(pins.keypad_columns, keys[_i][step % 4]);
        ck_assert_uint_eq(pins.matrix_rows, 0xFF & ~(1u << step % 8));
        ck_assert_uint_eq(pins.matrix_columns, step % 8 == 7 ? 0xE000 : (step % 8 == 2) << 10);
    }
}
END_TEST

START_TEST(the_digits_show_score_and_play_time) {
    game.score = 56;
    game.play_clocks = (12 * 60 + 34) * UINT64_C(50000000);
    static const uint8_t segments[] = {0x19, 0x30, 0x24, 0x79, 0x02, 0x12};
    struct vgk_snake_pins pins = vgk_snake_read_pins(&game);
    ck_assert_mem_eq(pins.segments, segments, sizeof segments);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_checked_fixture(tests, power_up, nullptr);
    tcase_add_test(tests, the_tick_that_leaves_idle_does_not_move);
    tcase_add_test(tests, a_reversing_key_is_ignored);
    tcase_add_test(tests, pause_holds_the_snake_and_the_play_time);
    tcase_add_test(tests, a_wall_kills_and_lights_every_dot_until_reset);
    tcase_add_loop_test(tests, the_tail_is_not_body_but_the_rest_is, 0, 2);
    tcase_add_test(tests, a_long_game_keeps_the_rules_of_food_length_score_and_speed);
    tcase_add_loop_test(tests, the_board_scans_keypad_and_matrix_at_1_khz, 0, 4);
    tcase_add_test(tests, the_digits_show_score_and_play_time);
}
