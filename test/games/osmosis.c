#include "support/suite.h"
#include <stdlib.h>
#include <vgakit/osmosis.h>

static struct vgk_osmosis game;

static void hold(uint32_t inputs, int frames) {
    game.inputs = inputs;
    vgk_osmosis_advance(&game, (uint64_t)frames * VGK_OSMOSIS_FRAME_CLOCKS);
}

static void start_play(void) {
    vgk_osmosis_init(&game);
    game.time = 2;
    hold(VGK_OSMOSIS_START, 479);
    ck_assert(game.state == VGK_OSMOSIS_SCRAMBLE && vgk_osmosis_pixel(&game, 316, 8) == 0);
    hold(0, 1);
    ck_assert_int_eq(game.state, VGK_OSMOSIS_PLAY);
}

static bool digits_lit(void) {
    return vgk_osmosis_panel(&game).digits[0] != 0;
}

/* All head for the membrane from 10 pixels to its left. */
static void line_up(void) {
    for (int i = 0; i < VGK_DISH_MOLECULES; i++) {
        struct vgk_molecule *molecule = &game.dish.molecules[i];
        *molecule = (struct vgk_molecule){290, 100, molecule->color, true, true, false};
    }
}

START_TEST(the_membrane_shows_and_stops_the_right_colors) {
    static const struct {
        uint32_t inputs;
        vgk_rgb444 color;
        int red_x, blue_x;
    } cases[] = {{0, 0xF0F, 290, 290},
                 {VGK_OSMOSIS_LEFT, 0xF00, 290, 310},
                 {VGK_OSMOSIS_RIGHT, 0x00F, 310, 290},
                 {VGK_OSMOSIS_LEFT | VGK_OSMOSIS_RIGHT, 0, 310, 310},
                 {VGK_OSMOSIS_OPEN_BOTH, 0, 310, 310}};
    line_up();
    hold(cases[_i].inputs, 20);
    ck_assert_int_eq(game.state, VGK_OSMOSIS_PLAY); /* both colors on one side are not sorted */
    for (int x = 315; x <= 324; x++)
        ck_assert_uint_eq(vgk_osmosis_pixel(&game, x, 8),
                          x == 315 || x == 324 ? 0 : cases[_i].color);
    ck_assert_int_eq(game.dish.molecules[0].x, cases[_i].red_x);
    ck_assert_int_eq(game.dish.molecules[4].x, cases[_i].blue_x);
}
END_TEST

START_TEST(sorting_wins_either_way_round_once_all_are_out_of_the_membrane) {
    line_up();
    hold(_i ? VGK_OSMOSIS_LEFT : VGK_OSMOSIS_RIGHT, 11);
    hold(0, 22);
    ck_assert_int_eq(game.state, VGK_OSMOSIS_PLAY);
    hold(0, 1);
    ck_assert_uint_eq(vgk_osmosis_panel(&game).leds, 1 << 3);
    for (int frame = 0; frame < 300; frame++, hold(VGK_OSMOSIS_OPEN_BOTH, 1)) {
        ck_assert_uint_eq(vgk_osmosis_pixel(&game, 0, 0), frame % 60 < 30 ? 0x0F0 : 0);
        ck_assert(game.dish.membrane == 0xF0F && !digits_lit());
    }
    hold(VGK_OSMOSIS_START | VGK_OSMOSIS_SHOW_TIMER, 1);
    ck_assert(game.state == VGK_OSMOSIS_SCRAMBLE && digits_lit());
}
END_TEST

START_TEST(running_out_of_time_loses_and_flashes_the_digits) {
    hold(0, 59);
    ck_assert(game.seconds_left == 2 && digits_lit());
    hold(VGK_OSMOSIS_START, 60);
    ck_assert(game.seconds_left == 1 && game.state == VGK_OSMOSIS_PLAY);
    for (int frame = 0; frame < 130; frame++) {
        hold(VGK_OSMOSIS_START | VGK_OSMOSIS_LEFT, 1);
        ck_assert(game.state == VGK_OSMOSIS_LOSE && game.seconds_left == 0);
        ck_assert(digits_lit() == (frame % 60 < 30));
        ck_assert(game.dish.border == 0x0F0 && game.dish.membrane == 0xF0F);
    }
    hold(0, 1);
    hold(VGK_OSMOSIS_START, 480);
    ck_assert(game.state == VGK_OSMOSIS_PLAY && game.seconds_left == 2);
}
END_TEST

static bool moved_well(struct vgk_molecule was, struct vgk_molecule now, int *frames_inside) {
    bool inside = now.x > 300 && now.x < 324;
    *frames_inside = inside ? *frames_inside + 1 : 0;
    int pace = now.fast ? 2 : 1;
    return now.x >= 8 && now.x <= 616 && now.y >= 8 && now.y <= 456 && *frames_inside <= 23 &&
           (abs(now.x - was.x) == pace || now.right != was.right) &&
           (abs(now.y - was.y) == pace || now.down != was.down);
}

START_TEST(no_molecule_leaves_the_field_or_sticks) {
    uint64_t seed = 4;
    for (int round = 0; round < 60; round++) {
        game.time = 255;
        hold(VGK_OSMOSIS_RANDOMIZE | VGK_OSMOSIS_START, random_between(&seed, 15, 40));
        int frames_inside[VGK_DISH_MOLECULES] = {}, faults = 0;
        uint32_t inputs = 0;
        for (int frame = 0; frame < 2000; frame++) {
            struct vgk_dish before = game.dish;
            if (random_between(&seed, 0, 9) == 0)
                inputs = (uint32_t)random_next(&seed) & (VGK_OSMOSIS_LEFT | VGK_OSMOSIS_RIGHT);
            hold(inputs, 1);
            for (int i = 0; i < VGK_DISH_MOLECULES; i++)
                faults +=
                    !moved_well(before.molecules[i], game.dish.molecules[i], &frames_inside[i]);
        }
        ck_assert_int_eq(faults, 0);
    }
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_checked_fixture(tests, start_play, nullptr);
    tcase_add_loop_test(tests, the_membrane_shows_and_stops_the_right_colors, 0, 5);
    tcase_add_loop_test(tests, sorting_wins_either_way_round_once_all_are_out_of_the_membrane, 0,
                        2);
    tcase_add_test(tests, running_out_of_time_loses_and_flashes_the_digits);
    tcase_add_test(tests, no_molecule_leaves_the_field_or_sticks);
}
