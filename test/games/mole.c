#include "support/suite.h"
#include <vgakit/mole.h>

constexpr uint64_t SECOND = 100'000'000;

static struct vgk_mole game;

static void run_to(uint64_t edge) {
    vgk_mole_advance(&game, edge - game.clock);
}

static void power_up(void) {
    vgk_mole_init(&game);
}

/* Flips switches so that this edge is the first to sample them. */
static void flip_at(uint64_t edge, uint32_t switches) {
    run_to(edge - 1);
    game.inputs ^= switches;
}

START_TEST(edge_1_loads_the_seed) {
    static const uint32_t states[] = {0xDC4A, 0xB894, 0x7128, 0xE251};
    for (uint64_t edge = 1; edge <= 4; edge++) {
        run_to(edge);
        ck_assert_uint_eq(game.random.state, states[edge - 1]);
    }
}
END_TEST

START_TEST(the_first_mole_is_up_for_100_million_edges) {
    run_to(4 * SECOND);
    ck_assert_uint_eq(game.moles, 0);
    run_to(4 * SECOND + 1);
    ck_assert_uint_eq(game.moles, 1 << 5);
    run_to(5 * SECOND);
    ck_assert_uint_eq(game.moles, 1 << 5);
    run_to(5 * SECOND + 1);
    ck_assert_uint_eq(game.moles & 1 << 5, 0);
}
END_TEST

START_TEST(the_first_eight_moles) {
    static const int moles[] = {5, 13, 12, 9, 4, 15, 12, 14};
    for (size_t i = 0; i < VGK_COUNT(moles); i++) {
        run_to(game.spawn_edge + 1);
        ck_assert_uint_eq(game.moles, 1u << moles[i]);
    }
}
END_TEST

START_TEST(a_hit_clears_at_2_and_scores_at_3_in_either_direction) {
    game.inputs = _i << 5;
    uint64_t edge = 420000000;
    flip_at(edge, 1 << 5);
    run_to(edge + 1);
    ck_assert(game.moles == 1 << 5 && game.score == 0);
    run_to(edge + 2);
    ck_assert(game.moles == 0 && game.score == 0);
    run_to(edge + 3);
    ck_assert_uint_eq(game.score, 1);
    flip_at(edge + 10, 1 << 5);
    run_to(5 * SECOND);
    ck_assert_uint_eq(game.score, 1);
}
END_TEST

START_TEST(only_a_timely_change_of_the_right_switch_scores) {
    static const struct {
        uint64_t edge;
        uint32_t switches, score;
    } cases[] = {{4 * SECOND - 1, 1 << 5, 0},
                 {4 * SECOND, 1 << 5, 1},
                 {5 * SECOND - 1, 1 << 5, 1},
                 {5 * SECOND, 1 << 5, 0},
                 {450000000, 0xFFDF, 0}};
    flip_at(cases[_i].edge, cases[_i].switches);
    run_to(6 * SECOND);
    ck_assert_uint_eq(game.score, cases[_i].score);
}
END_TEST

START_TEST(the_score_stops_at_99) {
    game.score = 99;
    flip_at(420000000, 1 << 5);
    run_to(430000000);
    ck_assert(game.moles == 0 && game.score == 99);
}
END_TEST

START_TEST(the_round_ends_at_9350_million_after_53_spawns) {
    run_to(349999999);
    ck_assert_uint_eq(game.seconds_left, 90);
    run_to(350000000);
    ck_assert_uint_eq(game.seconds_left, 89);
    run_to(9249999999);
    ck_assert_uint_eq(game.seconds_left, 1);
    run_to(9349999999);
    ck_assert(game.seconds_left == 0 && !game.game_over);
    run_to(9350000000);
    ck_assert(vgk_mole_read_pins(&game).game_over_led);
    run_to(UINT64_C(1) << 60);
    ck_assert(game.spawns == 53 && game.moles == 0);
    ck_assert_uint_eq(vgk_mole_pixel(&game, 0, 0), 0xF00);
}
END_TEST

START_TEST(reset_loads_ffff_and_starts_a_round_on_the_old_divider) {
    flip_at(420000000, 1 << 5);
    flip_at(100 * SECOND, VGK_MOLE_RESET);
    flip_at(102 * SECOND + 11, VGK_MOLE_RESET);
    ck_assert(game.random.state == 0xFFFF && game.score == 0 && !game.game_over);
    run_to(10549999999);
    ck_assert_uint_eq(game.seconds_left, 90);
    run_to(106 * SECOND + 10);
    ck_assert(game.seconds_left == 89 && game.moles == 0);
    run_to(106 * SECOND + 11);
    ck_assert_uint_ne(game.moles, 0);
}
END_TEST

START_TEST(the_board_shows_moles_score_and_time) {
    game.score = 42;
    run_to(420000000);
    struct vgk_mole_pins pins = vgk_mole_read_pins(&game);
    static const uint8_t segments[] = {0x04, 0x00, 0x01, 0x7F, 0x7F, 0x12, 0x4C, 0x01};
    ck_assert(pins.leds == 1 << 5 && !pins.game_over_led);
    ck_assert_mem_eq(pins.segments, segments, sizeof segments);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_checked_fixture(tests, power_up, nullptr);
    tcase_add_test(tests, edge_1_loads_the_seed);
    tcase_add_test(tests, the_first_mole_is_up_for_100_million_edges);
    tcase_add_test(tests, the_first_eight_moles);
    tcase_add_loop_test(tests, a_hit_clears_at_2_and_scores_at_3_in_either_direction, 0, 2);
    tcase_add_loop_test(tests, only_a_timely_change_of_the_right_switch_scores, 0, 5);
    tcase_add_test(tests, the_score_stops_at_99);
    tcase_add_test(tests, the_round_ends_at_9350_million_after_53_spawns);
    tcase_add_test(tests, reset_loads_ffff_and_starts_a_round_on_the_old_divider);
    tcase_add_test(tests, the_board_shows_moles_score_and_time);
}
