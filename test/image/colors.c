/* Color levels, the search for a nearest color, and PNG files that we write. */
#include "image/nearest.h"
#include "support/suite.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/color_format.h>
#include <vgakit/png_file.h>

static struct vgk_error error;

START_TEST(a_shown_color_encodes_as_its_own_word) {
    static const char *const names[] = {"rgb111", "rgb332", "bgr233",   "rgb565",
                                        "rgb675", "gray7",  "argb1555", "rgba4444"};
    struct vgk_color_format format;
    ck_assert(vgk_color_format_parse(names[_i], &format, &error));
    int wrong = 0;
    for (uint32_t word = 0; word >> format.bits == 0; word++) {
        vgk_argb shown = vgk_color_decode(&format, word);
        wrong += vgk_color_encode(&format, shown, false) != word;
        wrong += vgk_color_encode(&format, shown, true) != word;
    }
    ck_assert_int_eq(wrong, 0);
}

START_TEST(colors_as_people_write_them) {
    static const char *const good[] = {"#FF00ff",   "f0f",         "0xff00ff",
                                       "255,0,255", "255, 0, 255", "Magenta"};
    static const char *const bad[] = {"", "#", "ff00f", "256,0,0", "1,2", "1,2,3,4", "mauve"};
    for (size_t i = 0; i < VGK_COUNT(good); i++) {
        vgk_argb color = 0;
        ck_assert(vgk_color_parse(good[i], &color, &error));
        ck_assert_uint_eq(color, 0xFFFF00FF);
    }
    for (size_t i = 0; i < VGK_COUNT(bad); i++)
        ck_assert_msg(!vgk_color_parse(bad[i], &(vgk_argb){}, &error), "%s", bad[i]);
}

static int first_nearest(const struct vgk_palette *palette, vgk_argb color) {
    int best = 0;
    for (int i = 1; i < palette->count; i++)
        if (vgk_rgb_distance(color, palette->colors[i]) <
            vgk_rgb_distance(color, palette->colors[best]))
            best = i;
    return best;
}

/* The odd rounds crowd the entries into a corner, where many are equally near. */
START_TEST(the_quick_search_finds_what_trying_every_entry_finds) {
    static struct vgk_nearest nearest;
    uint64_t seed = (uint64_t)_i;
    struct vgk_palette palette = {.count = _i == 0  ? 1
                                           : _i < 3 ? 256
                                                    : random_between(&seed, 2, 255)};
    for (int i = 0; i < palette.count; i++)
        palette.colors[i] = VGK_OPAQUE | ((vgk_argb)random_next(&seed) & (_i % 2 ? 0x333333 : ~0u));
    vgk_nearest_init(&nearest, &palette);
    int wrong = 0;
    for (int i = 0; i < 10000; i++) {
        vgk_argb color = VGK_OPAQUE | (vgk_argb)random_next(&seed);
        wrong += vgk_nearest_find(&nearest, color) != first_nearest(&palette, color);
    }
    ck_assert_int_eq(wrong, 0);
}

START_TEST(a_written_png_reads_back_and_a_cut_one_does_not) {
    uint64_t seed = 5;
    struct vgk_image image = {}, again = {};
    ck_assert(vgk_image_reserve(&image, 13, 7, &error));
    for (size_t i = 0; i < vgk_image_pixel_count(&image); i++)
        image.pixels[i] = (vgk_argb)random_next(&seed) | (_i ? VGK_OPAQUE : 0);
    char *bytes = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    ck_assert(vgk_png_write(file, &image, &error));
    ck_assert_int_eq(fclose(file), 0);
    ck_assert(vgk_png_decode(bytes, size, &again, nullptr, &error));
    ck_assert(again.width == 13 && again.height == 7);
    ck_assert(memcmp(again.pixels, image.pixels, sizeof(vgk_argb[13 * 7])) == 0);
    while (size-- > 0)
        ck_assert(!vgk_png_decode(bytes, size, &again, nullptr, &error));
    vgk_image_free(&image);
    vgk_image_free(&again);
    free(bytes);
}

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, a_shown_color_encodes_as_its_own_word, 0, 8);
    tcase_add_test(tests, colors_as_people_write_them);
    tcase_add_loop_test(tests, the_quick_search_finds_what_trying_every_entry_finds, 0, 8);
    tcase_add_loop_test(tests, a_written_png_reads_back_and_a_cut_one_does_not, 0, 2);
}
