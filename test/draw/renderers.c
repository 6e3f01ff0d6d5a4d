#include "support/suite.h"
#include <string.h>
#include <vgakit/flame.h>
#include <vgakit/led_matrix.h>
#include <vgakit/mode.h>
#include <vgakit/mole_grid.h>
#include <vgakit/molecules.h>
#include <vgakit/seven_segment.h>
#include <vgakit/starfield.h>

constexpr int SIDE = VGK_SPRITE_SIDE;

START_TEST(starfield_has_727_stars) {
    int count = 0, first = -1;
    for (int i = 0; i < 1024 * 768; i++)
        if (vgk_starfield_pixel(i % 1024, i / 1024) == VGK_WHITE && count++ == 0)
            first = i;
    ck_assert_int_eq(count, 727);
    ck_assert_int_eq(first, 872);
}
END_TEST

static void turn(const uint32_t *rows, unsigned orient, uint32_t *turned) {
    struct vgk_sprite sprite = {rows, -7, 300, orient};
    uint32_t seen[SIDE] = {};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            seen[y] = seen[y] << 1 | vgk_sprite_covers(&sprite, x - 7, y + 300);
    memcpy(turned, seen, sizeof seen);
}

START_TEST(four_quarter_turns_give_the_sprite_back) {
    uint64_t seed = 2;
    for (int round = 0; round < 50; round++) {
        uint32_t rows[SIDE], stepwise[SIDE], at_once[SIDE];
        for (int y = 0; y < SIDE; y++)
            rows[y] = stepwise[y] = (uint32_t)random_next(&seed);
        for (unsigned turns = 1; turns <= 4; turns++) {
            turn(stepwise, 1, stepwise);
            turn(rows, turns, at_once);
            ck_assert_mem_eq(stepwise, at_once, sizeof rows);
        }
        ck_assert_mem_eq(stepwise, rows, sizeof rows);
    }
}
END_TEST

START_TEST(a_turn_is_counter_clockwise) {
    uint32_t rows[SIDE] = {1}, top_left[SIDE] = {0x80000000};
    turn(rows, 1, rows);
    ck_assert_mem_eq(rows, top_left, sizeof rows);
}
END_TEST

struct extent {
    int left, top, right, bottom, pixels;
};

static struct extent flame_extent(struct vgk_flame flame, unsigned orient) {
    struct vgk_sprite ship = {vgk_sprite_ship(), 0, 0, orient};
    struct extent lit = {99, 99, -99, -99, 0};
    for (int y = -40; y < 72; y++) {
        for (int x = -40; x < 72; x++) {
            if (vgk_flame_covers(&flame, &ship, x, y))
                lit = (struct extent){x < lit.left ? x : lit.left, y < lit.top ? y : lit.top,
                                      x > lit.right ? x : lit.right, y, lit.pixels + 1};
        }
    }
    return lit;
}

START_TEST(the_taper_is_16_by_24_behind_the_ship) {
    static const int boxes[4][4] = {
        {8, 32, 23, 55}, {32, 8, 55, 23}, {8, -24, 23, -1}, {-24, 8, -1, 23}};
    for (unsigned orient = 0; orient < 4; orient++) {
        struct extent lit = flame_extent((struct vgk_flame){}, orient);
        int box[] = {lit.left, lit.top, lit.right, lit.bottom};
        for (int side = 0; side < 4; side++)
            ck_assert_int_eq(box[side], boxes[orient][side]);
    }
}
END_TEST

START_TEST(both_flames_flicker_and_never_go_dark) {
    uint32_t solid[SIDE], spark[SIDE] = {[31] = 1}, none[SIDE] = {};
    memset(solid, 0xFF, sizeof solid);
    int taper_before = 0, solid_before = 0;
    for (uint32_t frame = 0; frame < 20; frame++) {
        int taper_now = flame_extent((struct vgk_flame){nullptr, frame}, frame).pixels;
        int solid_now = flame_extent((struct vgk_flame){solid, frame}, frame).pixels;
        ck_assert(taper_now > 100 && taper_now != taper_before);
        ck_assert(solid_now > 600 && solid_now != solid_before);
        ck_assert_int_eq(flame_extent((struct vgk_flame){spark, frame}, frame).pixels, 1);
        ck_assert_int_eq(flame_extent((struct vgk_flame){none, frame}, frame).pixels, 0);
        taper_before = taper_now;
        solid_before = solid_now;
    }
}
END_TEST

static int row_differences(uint64_t *seed, int width, int height) {
    int y = random_between(seed, -2, height + 2), wrong = 0;
    struct vgk_mole_grid grid = {width, height, (uint16_t)random_next(seed)};
    struct vgk_led_matrix matrix = {width, height, 0xF00, 0x222, {}};
    struct vgk_dish dish = {.width = width, .height = height, .border = 0x0F0, .membrane = 0xF0F};
    for (int i = 0; i < VGK_DISH_MOLECULES; i++) {
        matrix.rows[i] = (uint16_t)random_next(seed);
        dish.molecules[i].x = (int16_t)(i % 2 ? random_between(seed, -20, width)
                                              : width / 2 + random_between(seed, -30, 10));
        dish.molecules[i].y = (int16_t)(y + random_between(seed, -18, 2));
        dish.molecules[i].color = (vgk_rgb444)i;
    }
    static vgk_rgb444 rows[4][16384];
    vgk_mole_grid_row(&grid, y, rows[0]);
    vgk_led_matrix_row(&matrix, y, rows[1]);
    vgk_dish_row(&dish, y, rows[2]);
    vgk_starfield_row(width, y, rows[3]);
    for (int x = 0; x < width; x++)
        wrong += rows[0][x] != vgk_mole_grid_pixel(&grid, x, y) ||
                 rows[1][x] != vgk_led_matrix_pixel(&matrix, x, y) ||
                 rows[2][x] != vgk_dish_pixel(&dish, x, y) ||
                 rows[3][x] != vgk_starfield_pixel(x, y);
    return wrong;
}

START_TEST(rows_equal_pixels_at_every_modes_size_and_at_tiny_ones) {
    uint64_t seed = 3;
    for (size_t i = 0; i < 3 * vgk_mode_count(); i++) {
        const struct vgk_mode *mode = vgk_mode_at(i / 3);
        ck_assert_int_eq(row_differences(&seed, mode->h.active, mode->v.active), 0);
        ck_assert_int_eq(row_differences(&seed, (int)i % 101, (int)i % 83), 0);
    }
}
END_TEST

START_TEST(renderers_fill_a_larger_screen) {
    struct vgk_mole_grid grid = {1920, 1080, 1 << 15};
    ck_assert_uint_eq(vgk_mole_grid_pixel(&grid, 1911, 1071), 0x0F0);
    ck_assert_uint_eq(vgk_mole_grid_pixel(&grid, 1912, 1071), 0x000);
    ck_assert_uint_eq(vgk_mole_grid_pixel(&grid, 1431, 1071), 0x444);
    struct vgk_dish dish = {.width = 1920, .height = 1080, .border = 0x0F0, .membrane = 0xF0F};
    ck_assert_uint_eq(vgk_dish_pixel(&dish, 956, 1071), 0xF0F);
    ck_assert_uint_eq(vgk_dish_pixel(&dish, 955, 1071), 0x000);
    ck_assert_uint_eq(vgk_dish_pixel(&dish, 1912, 500), 0x0F0);
    struct vgk_led_matrix matrix = {1920, 1080, 0xF00, 0x222, {[7] = 0x8000}};
    ck_assert_uint_eq(vgk_led_matrix_pixel(&matrix, 1860, 960), 0xF00);
    ck_assert_uint_eq(vgk_led_matrix_pixel(&matrix, 1740, 960), 0x222);
    ck_assert_uint_eq(vgk_led_matrix_pixel(&matrix, 1815, 915), 0x000);
}
END_TEST

START_TEST(digits_draw_47) {
    static const char *const picture[] = {
        " ....    ####   ", "#    #  .    #  ", "#    #  .    #  ", "#    #  .    #  ",
        "#    #  .    #  ", " ####    ....   ", ".    #  .    #  ", ".    #  .    #  ",
        ".    #  .    #  ", ".    #  .    #  ", " ....    ....   ", "                ",
    };
    struct vgk_digits digits = {.x = 5, .y = 9, .stroke = 3, .count = 2, .lit = 1, .dark = 2};
    vgk_segments_decimal(47, digits.patterns, 2);
    for (int y = 0; y < 3 * 12; y++) {
        char row[17] = "";
        for (int x = 0; x < 16; x++)
            row[x] = " #."[vgk_digits_pixel(&digits, 5 + 3 * x + y % 3, 9 + y)];
        ck_assert_str_eq(row, picture[y / 3]);
    }
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_test(tests, starfield_has_727_stars);
    tcase_add_test(tests, four_quarter_turns_give_the_sprite_back);
    tcase_add_test(tests, a_turn_is_counter_clockwise);
    tcase_add_test(tests, the_taper_is_16_by_24_behind_the_ship);
    tcase_add_test(tests, both_flames_flicker_and_never_go_dark);
    tcase_add_test(tests, rows_equal_pixels_at_every_modes_size_and_at_tiny_ones);
    tcase_add_test(tests, renderers_fill_a_larger_screen);
    tcase_add_test(tests, digits_draw_47);
}
