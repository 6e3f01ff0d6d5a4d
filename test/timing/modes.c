#include "support/suite.h"
#include <string.h>
#include <vgakit/mode_text.h>

static const struct {
    const char *text, *selector;
} spellings[] = {
    {"640x480", "640x480@60"},
    {"VGA", "640x480@60"},
    {" 640 X 480 @ 60 Hz\r\n", "640x480@60"},
    {"640\xC3\x97"
     "480@59,94",
     "640x480@60"},
    {"DMT:0X04", "640x480@60"},
    {"dmt:16", "1024x768@60"},
    {"xga", "1024x768@60"},
    {"vga@75", "640x480@75"},
    {"800x525", "800x525"},
    {"800x521", "800x521"},
    {"vic:1", "vic:1"},
    {"720p", "vic:4"},
    {"720p50", "1280x720@50"},
    {"dmt:0x16", "dmt:0x16"},
    {"dmt:0x17", "1280x768@60"},
    {"720p59.94", "74.175824 1280 1390 1430 1650 720 725 730 750 +hsync +vsync"},
    {"1920x1080@23,98Hz", "74.175824 1920 2558 2602 2750 1080 1084 1089 1125 +hsync +vsync"},
    {"720p60.0", "vic:4"},
    {"480p59.94", "720x480@60"},
    {"1080i", "1920x1080i@60"},
    {"CVT-RB:800x480", "cvt-rb:800x480@60"},
    {"25.175 640 656 752 800 480 490 492 525", "640x480@60"},
    {"\xEF\xBB\xBF# from cvt\r\nMODELINE\t\"a b\" 25,175\t640 656 752 800 480 490 492 525 "
     "-HSync\r\n",
     "640x480@60"},
    {"Modeline small 12.5 320 328 376 400 240 245 246 262 +vsync DoubleScan",
     "12.50 320 328 376 400 480 490 492 524 -hsync +vsync"},
};

START_TEST(reads_each_spelling) {
    struct vgk_mode mode;
    struct vgk_error error;
    char selector[VGK_MODE_TEXT_BYTES];
    ck_assert_msg(vgk_mode_parse(spellings[_i].text, &mode, &error), "%s", error.message);
    vgk_mode_selector(&mode, selector);
    ck_assert_str_eq(selector, spellings[_i].selector);
}
END_TEST

START_TEST(every_mode_comes_back_from_its_selector_and_its_modeline) {
    for (size_t i = 0; i < vgk_mode_count(); i++) {
        const struct vgk_mode *mode = vgk_mode_at(i);
        struct vgk_mode again;
        struct vgk_error error;
        char text[VGK_MODE_TEXT_BYTES], text_again[VGK_MODE_TEXT_BYTES];
        vgk_mode_selector(mode, text);
        ck_assert_ptr_eq(vgk_mode_find(text), mode);
        vgk_mode_modeline(mode, text);
        ck_assert_msg(vgk_mode_parse(text, &again, &error), "%s", error.message);
        vgk_mode_modeline(&again, text_again);
        ck_assert_str_eq(strrchr(text, '"'), strrchr(text_again, '"'));
        ck_assert_int_eq(again.v.back, mode->v.back);
    }
}
END_TEST

START_TEST(finds_nothing_for_other_text) {
    const char *const texts[] = {nullptr,    "",        "640",       "640x480@",      "640x480@61",
                                 "dmt:0x59", "vic:128", "vga extra", "4294967936x480"};
    for (size_t i = 0; i < VGK_COUNT(texts); i++)
        ck_assert_ptr_null(vgk_mode_find(texts[i]));
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, reads_each_spelling, 0, VGK_COUNT(spellings));
    tcase_add_test(tests, every_mode_comes_back_from_its_selector_and_its_modeline);
    tcase_add_test(tests, finds_nothing_for_other_text);
}
