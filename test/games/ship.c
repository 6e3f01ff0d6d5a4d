#include "support/suite.h"
#include <vgakit/ship.h>

constexpr uint64_t STEP = UINT64_C(1) << 19;

static struct vgk_ship game;

static void power_up(void) {
    vgk_ship_init(&game, nullptr);
}

static void hold(uint32_t buttons, uint64_t clocks) {
    game.inputs = buttons;
    vgk_ship_advance(&game, clocks);
}

static bool is_at(int x, int y, unsigned orient) {
    return game.sprite.x == x && game.sprite.y == y && game.sprite.orient == orient;
}

START_TEST(a_tap_of_one_clock_turns_once_at_the_next_step) {
    hold(VGK_SHIP_LEFT, 1);
    hold(0, STEP - 2);
    ck_assert(is_at(496, 368, 0));
    hold(0, 1);
    ck_assert(is_at(496, 368, 1));
    hold(0, 100 * STEP);
    ck_assert(is_at(496, 368, 1));
}
END_TEST

START_TEST(a_held_button_turns_again_every_32_steps) {
    hold(VGK_SHIP_RIGHT, 32 * STEP);
    ck_assert_uint_eq(game.sprite.orient, 3);
    hold(VGK_SHIP_RIGHT, STEP);
    ck_assert_uint_eq(game.sprite.orient, 2);
    hold(VGK_SHIP_RIGHT, 31 * STEP);
    ck_assert_uint_eq(game.sprite.orient, 2);
    hold(VGK_SHIP_RIGHT, STEP);
    ck_assert_uint_eq(game.sprite.orient, 1);
}
END_TEST

START_TEST(it_turns_first_and_then_moves) {
    hold(VGK_SHIP_LEFT | VGK_SHIP_UP, STEP);
    ck_assert(is_at(494, 368, 1) && game.flame_lit);
    hold(VGK_SHIP_DOWN, 3 * STEP);
    ck_assert(is_at(500, 368, 1) && !game.flame_lit);
    hold(VGK_SHIP_UP | VGK_SHIP_DOWN | VGK_SHIP_LEFT | VGK_SHIP_RIGHT, 40 * STEP);
    ck_assert(is_at(500, 368, 1));
}
END_TEST

START_TEST(it_stops_at_all_four_edges) {
    static const int corners[4][2] = {{496, 0}, {0, 0}, {0, 736}, {992, 736}};
    for (unsigned orient = 0; orient < 4; orient++) {
        hold(VGK_SHIP_UP, 600 * STEP);
        ck_assert(is_at(corners[orient][0], corners[orient][1], orient));
        hold(VGK_SHIP_LEFT, STEP);
    }
}
END_TEST

START_TEST(the_audio_pin_follows_bit_15_one_clock_late) {
    unsigned noise = 0xACE1;
    for (int edge = 1; edge <= 300; edge++) {
        hold(edge <= 100 ? VGK_SHIP_UP : edge <= 200 ? VGK_SHIP_DOWN : VGK_SHIP_LEFT, 1);
        bool held = edge >= 2 && edge <= 201;
        ck_assert(game.amplifier == held);
        ck_assert(game.audio == (held && noise >> 15));
        noise =
            (noise << 1 | ((noise >> 15 ^ noise >> 13 ^ noise >> 12 ^ noise >> 10) & 1)) & 0xFFFF;
    }
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_checked_fixture(tests, power_up, nullptr);
    tcase_add_test(tests, a_tap_of_one_clock_turns_once_at_the_next_step);
    tcase_add_test(tests, a_held_button_turns_again_every_32_steps);
    tcase_add_test(tests, it_turns_first_and_then_moves);
    tcase_add_test(tests, it_stops_at_all_four_edges);
    tcase_add_test(tests, the_audio_pin_follows_bit_15_one_clock_late);
}
