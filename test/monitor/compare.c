#include "support/suite.h"
#include <string.h>
#include <vgakit/compare.h>

enum { SIDE = 24 };

static vgk_argb wanted[SIDE * SIDE], got[SIDE * SIDE];
static const struct vgk_image expected = {SIDE, SIDE, wanted}, frame = {SIDE, SIDE, got};
static struct vgk_report report;

static void set_up(void) {
    uint64_t random = 1;
    for (size_t i = 0; i < VGK_COUNT(got); i++)
        got[i] = VGK_OPAQUE | (wanted[i] = (vgk_argb)random_next(&random));
    report = (struct vgk_report){};
}

START_TEST(equal_colors_match_whatever_their_alpha) {
    ck_assert(vgk_compare_judge(&report, &frame, &expected));
    ck_assert_uint_eq(report.finding_count, 0);
}
END_TEST

START_TEST(one_pixel_is_counted_placed_and_drawn) {
    got[5 * SIDE + 7] ^= 0x800000;
    ck_assert(!vgk_compare_judge(&report, &frame, &expected));
    ck_assert_double_eq(report.findings[0].measured.number, 1);
    ck_assert_ptr_nonnull(strstr(report.findings[0].message, "at (7, 5)"));
    ck_assert_ptr_nonnull(strstr(report.findings[0].message, "No shift"));

    struct vgk_image diff = {};
    struct vgk_error error;
    ck_assert(vgk_compare_draw(&frame, &expected, &diff, &error));
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert_int_eq((diff.pixels[i] & 0x800000) != 0, i == 5 * SIDE + 7);
    vgk_image_free(&diff);
}
END_TEST

START_TEST(a_shift_is_named) {
    memmove(got, got + SIDE - 2, sizeof got - SIDE * sizeof *got);
    memcpy(got + (SIDE - 1) * SIDE, got, SIDE * sizeof *got);
    ck_assert(!vgk_compare_judge(&report, &frame, &expected));
    ck_assert_ptr_nonnull(strstr(report.findings[0].message, "2 pixels right and 1 line up"));
}
END_TEST

START_TEST(the_edge_of_a_plain_picture_shows_a_shift_only_where_it_is_black) {
    for (int i = 0; i < SIDE * SIDE; i++)
        got[i] = wanted[i] = 0x0000FF;
    for (int y = 0; y < (_i ? SIDE : 1); y++)
        got[y * SIDE] = 0;
    ck_assert(!vgk_compare_judge(&report, &frame, &expected));
    ck_assert_ptr_nonnull(strstr(report.findings[0].message, _i ? "1 pixel right" : "No shift"));
}
END_TEST

START_TEST(another_size_or_no_picture_is_a_mismatch) {
    ck_assert(!vgk_compare_judge(&report, &(struct vgk_image){SIDE, 1, got}, &expected));
    ck_assert(!vgk_compare_judge(&report, nullptr, &expected));
    ck_assert_str_eq(report.findings[0].measured.text, "24x1");
    ck_assert_str_eq(report.findings[1].measured.text, "no picture");
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, nullptr);
    tcase_add_test(tests, equal_colors_match_whatever_their_alpha);
    tcase_add_test(tests, one_pixel_is_counted_placed_and_drawn);
    tcase_add_test(tests, a_shift_is_named);
    tcase_add_loop_test(tests, the_edge_of_a_plain_picture_shows_a_shift_only_where_it_is_black, 0,
                        2);
    tcase_add_test(tests, another_size_or_no_picture_is_a_mismatch);
}
