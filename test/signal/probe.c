#include "support/suite.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vgakit/png_file.h>
#include <vgakit/probe.h>

static struct vgk_error error;
static struct vgk_report report;

struct design {
    int clocks_per_pixel, h_total, enable_width;
    bool ungated;
    int spike_clocks; /* of one stray hsync pulse */
};

static const struct design correct = {1, 800, .enable_width = 640};

/* Three frames of 640x480 in RGB332, from a pair of counters. */
static void drive(struct vgk_probe *probe, struct design design) {
    for (int clock = 0; clock < 3 * 525 * design.h_total * design.clocks_per_pixel; clock++) {
        int pixel = clock / design.clocks_per_pixel;
        int x = pixel % design.h_total, y = pixel / design.h_total % 525;
        bool active = design.ungated || (x < 640 && y < 480);
        bool spike =
            pixel == 600 * 800 + 100 && clock % design.clocks_per_pixel < design.spike_clocks;
        vgk_probe_enable(probe, x < design.enable_width && y < 480);
        vgk_probe_clock(probe, (x < 656 || x >= 752) && !spike, y < 490 || y >= 492,
                        active ? x & 7 : 0, active ? y & 7 : 0, active ? 2 : 0);
    }
}

static bool judge(struct vgk_probe_desc desc, struct design design) {
    if (!desc.color_bits[0])
        memcpy(desc.color_bits, (uint8_t[]){3, 3, 2}, sizeof desc.color_bits);
    struct vgk_probe probe = vgk_probe_open(&desc);
    drive(&probe, design);
    return vgk_probe_finish(&probe, &report, &error);
}

static void assert_picture(const char *path) {
    static const uint32_t levels[] = {0x00, 0x24, 0x49, 0x6D, 0x92, 0xB6, 0xDB, 0xFF};
    struct vgk_image image = {};
    ck_assert(vgk_png_read(path, &image, &error) && image.width == 640 && image.height == 480);
    for (int i = 0; i < 640 * 480; i++)
        if (image.pixels[i] != (0xFF0000AA | levels[i % 8] << 16 | levels[i / 640 % 8] << 8))
            ck_abort_msg("pixel %d is %08X", i, image.pixels[i]);
    vgk_image_free(&image);
}

START_TEST(a_divided_clock_gives_the_exact_picture) {
    char folder[] = "/tmp/vgakit-probe-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    struct vgk_probe_desc desc = {.clock_hz = 25175000 << _i, .output = _i ? "f2.png" : "f%d.png"};
    ck_assert_msg(judge(desc, (struct design){1 << _i, 800, .enable_width = 640}), "%s",
                  error.message);
    ck_assert_int_eq(vgk_report_verdict(&report), VGK_PASS);
    ck_assert_double_eq_tol(report.pixel_clock_hz, 25175000, 1);
    assert_picture("f2.png");
    ck_assert_int_eq((remove("f0.png") == 0) + (remove("f1.png") == 0), _i ? 0 : 2);
    ck_assert(remove("f2.png") == 0 && remove(folder) == 0);
}
END_TEST

START_TEST(a_data_enable_is_judged) {
    ck_assert(judge((struct vgk_probe_desc){.enable = VGK_ENABLE_DATA},
                    (struct design){1, 800, .enable_width = 641}));
    ck_assert_int_eq(report.findings[0].id, VGK_FINDING_ACTIVE_SIZE);
}
END_TEST

START_TEST(a_blanking_pin_gates_the_color) {
    struct design design = {1, 800, 640, .ungated = true};
    ck_assert(judge((struct vgk_probe_desc){.enable = VGK_ENABLE_DAC}, design));
    ck_assert_uint_eq(report.finding_count, 0);
    ck_assert(judge((struct vgk_probe_desc){.enable = VGK_ENABLE_DATA}, design));
    ck_assert_int_eq(report.findings[0].id, VGK_FINDING_COLOR_IN_BLANKING);
}
END_TEST

START_TEST(a_spike_is_measured_to_the_clock) {
    ck_assert(judge((struct vgk_probe_desc){}, (struct design){4, 800, 640, .spike_clocks = _i}));
    ck_assert_int_eq(report.findings[0].id, VGK_FINDING_GLITCH);
    ck_assert_double_eq(report.findings[0].measured.number, _i / 4.0);
}
END_TEST

START_TEST(a_named_mode_is_judged_against) {
    ck_assert(judge((struct vgk_probe_desc){.clock_hz = 25000000, .mode = "800x525"}, correct));
    ck_assert_int_eq(vgk_report_verdict(&report), VGK_PASS);
}
END_TEST

START_TEST(an_error_is_kept_until_the_end) {
    static const struct {
        struct vgk_probe_desc desc;
        const char *cause;
    } cases[] = {
        {{.color_bits = {3, 2, 2}}, "more bits than color_bits says"},
        {{.color_bits = {10, 10, 10}}, "10 bits"},
        {{.mode = "640x481@7"}, "640x481@7"},
        {{.output = "no/such/folder.png"}, "no/such"},
    };
    ck_assert(!judge(cases[_i].desc, correct));
    ck_assert_msg(strstr(error.message, cases[_i].cause), "%s", error.message);
}
END_TEST

static int status_of(struct vgk_probe_desc desc, struct design design, const char *words) {
    char text[4096] = "";
    FILE *file = fmemopen(text, sizeof text - 1, "w");
    struct vgk_probe probe = vgk_probe_open(&desc);
    drive(&probe, design);
    int status = vgk_probe_close(&probe, file);
    fclose(file);
    ck_assert_msg(strstr(text, words), "%s", text);
    return status;
}

START_TEST(closing_gives_the_exit_status) {
    struct vgk_probe_desc desc = {.color_bits = {3, 3, 2}};
    ck_assert_int_eq(status_of(desc, correct, "640x480@60"), 0);
    ck_assert_int_eq(status_of(desc, (struct design){1, 801, .enable_width = 640}, "h-total"), 1);
    ck_assert_int_eq(status_of(desc, (struct design){0, 800, .enable_width = 640}, "no-sync"), 1);
    ck_assert_int_eq(status_of((struct vgk_probe_desc){}, correct, "hint: "), 2);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, a_divided_clock_gives_the_exact_picture, 0, 3);
    tcase_add_test(tests, a_data_enable_is_judged);
    tcase_add_test(tests, a_blanking_pin_gates_the_color);
    tcase_add_loop_test(tests, a_spike_is_measured_to_the_clock, 1, 4);
    tcase_add_test(tests, a_named_mode_is_judged_against);
    tcase_add_loop_test(tests, an_error_is_kept_until_the_end, 0, 4);
    tcase_add_test(tests, closing_gives_the_exit_status);
}
