/* How signals really arrive: with reset, cut short, sampled, spiked, or changing mode. */
#include "monitor/rig.h"
#include <math.h>
#include <string.h>

static struct rig rig;

static void record(const char *mode, int frames) {
    struct vgk_signal_desc signal = rig_signal(mode, frames);
    rig_record(&rig, &signal);
}

static void release(void) {
    rig_free(&rig);
    rig = (struct rig){};
}

static void flip_at(int frame, int row, double column, double pixels, uint32_t levels,
                    uint32_t rgb) {
    rig_flip(&rig, rig_time(&rig, frame, row, column), rig_time(&rig, frame, row, column + pixels),
             levels, rgb);
}

START_TEST(a_clean_run_gives_every_picture) {
    record("640x480@60", 3);
    ck_assert_str_eq(rig_judge(&rig), "");
    ck_assert_uint_eq(rig.report.frames, 3);
    ck_assert_int_eq(rig.report.vsync_offset_px, 144);
    ck_assert_double_eq_tol(rig.report.refresh_hz, 59.9405, 1e-3);
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(one_frame_from_the_first_pixel_gives_its_picture) {
    record(_i ? "800x525" : "640x480@60", 1);
    ck_assert_str_eq(rig_judge(&rig), _i ? "clock-rate too-short" : "too-short");
    ck_assert_str_eq(rig.report.mode.name, "640x480@60");
    ck_assert_int_eq(rig.report.v.total, VGK_UNMEASURED);
    ck_assert_int_eq(rig.report.v.offset, 0);
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(a_run_may_start_and_end_anywhere) {
    uint64_t random = (uint64_t)_i;
    record("640x480@60", 4);
    int row = _i < 8 ? 487 + _i : random_between(&random, 0, 524);
    uint64_t from = rig_time(&rig, 0, row, random_between(&random, 0, 799));
    rig_cut(&rig, from, from + rig_time(&rig, 2, random_between(&random, 5, 524), 0.3 * _i));
    ck_assert_str_eq(rig_judge(&rig), "");
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(a_run_that_starts_in_its_vsync_pulse_is_placed_by_the_end_of_it) {
    record("640x480@60", 3);
    rig_cut(&rig, rig_time(&rig, 0, 490, 0), rig_time(&rig, 1 + _i, 489, 0));
    ck_assert_str_eq(rig_judge(&rig), _i ? "" : "too-short");
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(start_up_is_no_fault) {
    static const uint32_t in_reset[] = {
        VGK_PIN_HSYNC | VGK_PIN_VSYNC, VGK_PIN_HSYNC, VGK_PIN_VSYNC, 0,
        VGK_PIN_HSYNC_UNKNOWN | VGK_PIN_VSYNC_UNKNOWN | VGK_PIN_COLOR_UNKNOWN};
    record("640x480@60", 2);
    flip_at(0, 0, 0.2, 0.4, in_reset[_i / 2], 0x123456);
    rig_stall(&rig, rig_time(&rig, 0, 0, 0.4), _i % 2 ? 20000000000 : 100000);
    ck_assert_str_eq(rig_judge(&rig), "");
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(a_reset_after_some_lines_is_start_up_too) {
    record("640x480@60", 1);
    rig_cut(&rig, 0, rig_time(&rig, 0, 30, 700));
    record("640x480@60", 2);
    ck_assert_str_eq(rig_judge(&rig), "");
}
END_TEST

START_TEST(one_long_line_is_unstable_and_nothing_else) {
    record("640x480@60", 3);
    rig_stall(&rig, rig_time(&rig, _i, 200, 645), rig_time(&rig, 0, 0, 1));
    ck_assert_str_eq(rig_judge(&rig), "unstable");
    ck_assert_double_eq(rig.report.findings[0].measured.number, 801);
    ck_assert_double_eq_tol(rig.report.findings[0].time_ns, rig_time(&rig, _i, 199, 656) / 1e3, 1);
}
END_TEST

START_TEST(a_lost_or_extra_pulse_is_unstable_and_nothing_else) {
    record("640x480@60", 4);
    flip_at(1, 100, _i == 0 ? 656 : 300, _i == 0 ? 96 : 20, _i == 2 ? VGK_PIN_VSYNC : VGK_PIN_HSYNC,
            0);
    ck_assert_str_eq(rig_judge(&rig), "unstable");
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(frames_of_two_lengths_are_unstable) {
    for (int i = 0; i < 5; i++) {
        struct vgk_signal_desc signal = rig_signal("640x480@60", 1);
        signal.v.total += i % 2;
        rig_record(&rig, &signal);
    }
    ck_assert_str_eq(rig_judge(&rig), "unstable");
}
END_TEST

START_TEST(a_spike_is_a_glitch_and_nothing_else) {
    record("640x480@60", 3);
    flip_at(_i / 4, 100, _i % 2 ? 700.2 : 300.2, 0.25, _i & 2 ? VGK_PIN_VSYNC : VGK_PIN_HSYNC, 0);
    ck_assert_str_eq(rig_judge(&rig), "glitch");
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(changes_within_one_time_step_do_not_count) {
    record("640x480@60", 2);
    flip_at(1, 100, 300.5, 0, VGK_PIN_HSYNC | VGK_PIN_VSYNC, 0xFFFFFF);
    ck_assert_str_eq(rig_judge(&rig), "");
}
END_TEST

START_TEST(unknown_values_count_on_syncs_and_in_the_window) {
    static const struct {
        uint32_t level;
        int column;
        const char *found;
    } cases[] = {{VGK_PIN_HSYNC_UNKNOWN, 100, "unknown-value"},
                 {VGK_PIN_VSYNC_UNKNOWN, 100, "unknown-value"},
                 {VGK_PIN_COLOR_UNKNOWN, 100, "unknown-value"},
                 {VGK_PIN_COLOR_UNKNOWN, 700, ""}};
    record("640x480@60", 2);
    flip_at(1, 50, cases[_i].column, 5, cases[_i].level, 0);
    ck_assert_str_eq(rig_judge(&rig), cases[_i].found);
}
END_TEST

START_TEST(a_silent_sync_is_named) {
    struct vgk_signal_desc signal = rig_signal("640x480@60", 2);
    signal.h.sync *= _i == 1;
    signal.v.sync *= _i == 0;
    rig_record(&rig, &signal);
    ck_assert_str_eq(rig_judge(&rig), "no-sync");
    ck_assert_str_eq(rig.report.findings[0].measured.text, _i == 0   ? "no hsync"
                                                           : _i == 1 ? "no vsync"
                                                                     : "none");
    ck_assert_ptr_nonnull(strstr(rig.report.findings[0].message, " 2 frames"));
    ck_assert_ptr_null(strstr(rig.report.findings[0].message, "composite"));
}
END_TEST

START_TEST(composite_sync_is_named) {
    record("640x480@60", 2);
    for (size_t i = 0; i < rig.count; i++) {
        bool h = rig.changes[i].levels & VGK_PIN_HSYNC, v = rig.changes[i].levels & VGK_PIN_VSYNC;
        bool both = _i % 2 ? h == v : h && v;
        rig.changes[i].levels = both * (_i / 2 ? VGK_PIN_VSYNC : VGK_PIN_HSYNC);
    }
    ck_assert_str_eq(rig_judge(&rig), "no-sync");
    ck_assert_ptr_nonnull(strstr(rig.report.findings[0].message, "composite"));
}
END_TEST

START_TEST(a_sync_that_stops_is_unstable) {
    record("640x480@60", 2);
    struct vgk_signal_desc signal = rig_signal("640x480@60", 2);
    signal.h.sync *= _i;
    signal.v.sync *= !_i;
    rig_record(&rig, &signal);
    ck_assert_str_eq(rig_judge(&rig), "unstable");
}
END_TEST

START_TEST(each_mode_is_judged_on_its_own) {
    record("640x480@60", 2 + _i);
    struct vgk_signal_desc signal = rig_signal("800x600@60", 2 + _i);
    signal.h.sync++;
    rig_record(&rig, &signal);
    rig.monitor.source.clock_ticks[0] = 0;
    ck_assert_str_eq(rig_judge(&rig), "mode-change h-sync");
    ck_assert_str_eq(rig.report.mode.name, "800x600@60");
    ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(an_unknown_mode_shows_its_whole_raster) {
    struct vgk_signal_desc signal = rig_signal("640x480@60", 2);
    signal.h = (struct vgk_signal_axis){400, 500, 420, 50, false};
    signal.v = (struct vgk_signal_axis){300, 350, 310, 3, false};
    rig_record(&rig, &signal);
    rig.monitor.source.clock_ticks[0] *= _i / 2.0;
    ck_assert_str_eq(rig_judge(&rig), "unknown-mode");
    ck_assert_int_eq(rig.picture.width, 500);
    ck_assert_int_eq(rig.picture.height, 350);
}
END_TEST

START_TEST(a_picture_far_out_of_place_is_one_offset) {
    static const int shifts[][2] = {{-144, -35}, {-144, 0}, {100, 0}, {0, 30}, {-48, -33}};
    struct vgk_signal_desc signal = rig_signal("640x480@60", 3);
    signal.color_delay_px = shifts[_i][0] + 800 * shifts[_i][1];
    rig_record(&rig, &signal);
    ck_assert_str_eq(rig_judge(&rig), "picture-offset");
    ck_assert_int_eq(rig.report.findings[0].severity, VGK_ERROR);
    ck_assert_int_eq(rig.report.h.offset, shifts[_i][0]);
    ck_assert_int_eq(rig.report.v.offset, shifts[_i][1]);
}
END_TEST

/* The signal is made at four times the clock, with every pixel four wide. */
START_TEST(a_shift_of_less_than_a_pixel_is_no_offset) {
    static vgk_argb stripes[2560 * 480];
    for (size_t i = 0; i < VGK_COUNT(stripes); i++)
        stripes[i] = VGK_OPAQUE | (vgk_argb)(1 + i % 2560 / 4 % 255);
    struct vgk_signal_desc signal = rig_signal("640x480@60", 2);
    signal.h = (struct vgk_signal_axis){2560, 3200, 2624, 384, false};
    signal.pixel_clock_hz *= 4;
    signal.picture = &(struct vgk_image){2560, 480, stripes};
    signal.color_delay_px = _i - 7;
    rig_record(&rig, &signal);
    int offset = signal.color_delay_px / 4;
    ck_assert_str_eq(rig_judge(&rig), offset ? "picture-offset" : "");
    ck_assert_int_eq(rig.report.h.offset, offset);
    ck_assert_uint_eq(rig.picture.pixels[640 + 100], VGK_OPAQUE | (vgk_argb)(101 - offset));
}
END_TEST

START_TEST(color_that_is_gated_by_the_clock_enable_still_shows) {
    static vgk_argb strobes[2560 * 480];
    for (size_t i = 0; i < VGK_COUNT(strobes); i++)
        strobes[i] = VGK_OPAQUE | (vgk_argb)(i % 4 == (size_t)_i ? 1 + i % 2560 / 4 % 255 : 0);
    struct vgk_signal_desc signal = rig_signal("640x480@60", 2);
    signal.h = (struct vgk_signal_axis){2560, 3200, 2624, 384, false};
    signal.pixel_clock_hz *= 4;
    signal.picture = &(struct vgk_image){2560, 480, strobes};
    rig_record(&rig, &signal);
    ck_assert_str_eq(rig_judge(&rig), "");
    ck_assert_int_eq(rig.report.h.offset, 0);
    ck_assert_uint_eq(rig.picture.pixels[640 + 100], VGK_OPAQUE | 101);
}
END_TEST

START_TEST(sampling_jitter_hides_no_fault_and_adds_none) {
    static const double rates_hz[] = {24e6, 50e6, 100e6, 200e6, 500e6};
    struct vgk_signal_desc signal = rig_signal(_i % 4 < 2 ? "640x480@60" : "800x525", 3);
    signal.h.total += _i % 2;
    signal.pixel_clock_hz += 700;
    rig_record(&rig, &signal);
    double sample_ps = 1e12 / rates_hz[_i / 4];
    for (size_t i = 0; i < rig.count; i++)
        rig.changes[i].time_ticks = (uint64_t)ceil(rig.changes[i].time_ticks / sample_ps + 0.37);
    rig.monitor.source = (struct vgk_pins_info){.tick_s = sample_ps * 1e-12, .sample_ticks = 1};
    const char *const expected[] = {"", "h-total", "clock-rate", "h-total clock-rate"};
    ck_assert_str_eq(rig_judge(&rig), expected[_i % 4]);
    if (_i % 2 == 0 && _i >= 4)
        ck_assert_int_eq(rig_wrong_pixels(&rig), 0);
}
END_TEST

START_TEST(an_unreal_time_scale_is_a_note_until_the_clock_is_given) {
    record("640x480@60", 2);
    rig.monitor.source.tick_s = 1;
    rig.monitor.source.clock_ticks[0] /= 4;
    ck_assert_str_eq(rig_judge(&rig), "clock-rate");
    ck_assert_int_eq(vgk_report_verdict(&rig.report), VGK_PASS);
    rig.monitor.clock_hz = 100000000;
    ck_assert_str_eq(rig_judge(&rig), "clock-rate");
    ck_assert_int_eq(vgk_report_verdict(&rig.report), VGK_WARN);
    ck_assert_double_eq_tol(rig.report.pixel_clock_hz, 25e6, 1);
}
END_TEST

START_TEST(cta_modes_want_vsync_on_the_hsync_edge) {
    struct vgk_signal_desc signal = rig_signal("vic:2", 2);
    signal.vsync_phase = VGK_VSYNC_COLUMN0;
    rig_record(&rig, &signal);
    ck_assert_str_eq(rig_judge(&rig), "vsync-phase");
    ck_assert_int_eq(rig.report.vsync_offset_px, 62 + 60);
}
END_TEST

START_TEST(an_interlaced_signal_is_named_and_steady) {
    struct vgk_signal_desc signal = rig_signal("vic:2", 1);
    signal.h = (struct vgk_signal_axis){1440, 1716, 1478, 124, false};
    signal.v = (struct vgk_signal_axis){1, 1100, 2, 0, false};
    rig_record(&rig, &signal);
    for (int field = 0; field < 4; field++)
        flip_at(0, 30, 1478 + field * 262.5 * 1716, 3 * 1716, VGK_PIN_VSYNC, 0);
    ck_assert_str_eq(rig_judge(&rig), "");
    ck_assert(rig.report.mode.interlaced);
    ck_assert_int_eq(rig.report.v.total, 525);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_checked_fixture(tests, nullptr, release);
    tcase_add_test(tests, a_clean_run_gives_every_picture);
    tcase_add_loop_test(tests, one_frame_from_the_first_pixel_gives_its_picture, 0, 2);
    tcase_add_loop_test(tests, a_run_may_start_and_end_anywhere, 0, 30);
    tcase_add_loop_test(tests, a_run_that_starts_in_its_vsync_pulse_is_placed_by_the_end_of_it, 0,
                        2);
    tcase_add_loop_test(tests, start_up_is_no_fault, 0, 10);
    tcase_add_test(tests, a_reset_after_some_lines_is_start_up_too);
    tcase_add_loop_test(tests, one_long_line_is_unstable_and_nothing_else, 0, 3);
    tcase_add_loop_test(tests, a_lost_or_extra_pulse_is_unstable_and_nothing_else, 0, 3);
    tcase_add_test(tests, frames_of_two_lengths_are_unstable);
    tcase_add_loop_test(tests, a_spike_is_a_glitch_and_nothing_else, 0, 12);
    tcase_add_test(tests, changes_within_one_time_step_do_not_count);
    tcase_add_loop_test(tests, unknown_values_count_on_syncs_and_in_the_window, 0, 4);
    tcase_add_loop_test(tests, a_silent_sync_is_named, 0, 3);
    tcase_add_loop_test(tests, composite_sync_is_named, 0, 4);
    tcase_add_loop_test(tests, a_sync_that_stops_is_unstable, 0, 2);
    tcase_add_loop_test(tests, each_mode_is_judged_on_its_own, 0, 2);
    tcase_add_loop_test(tests, an_unknown_mode_shows_its_whole_raster, 0, 3);
    tcase_add_loop_test(tests, a_picture_far_out_of_place_is_one_offset, 0, 5);
    tcase_add_loop_test(tests, a_shift_of_less_than_a_pixel_is_no_offset, 0, 15);
    tcase_add_loop_test(tests, color_that_is_gated_by_the_clock_enable_still_shows, 0, 4);
    tcase_add_loop_test(tests, sampling_jitter_hides_no_fault_and_adds_none, 0, 20);
    tcase_add_test(tests, an_unreal_time_scale_is_a_note_until_the_clock_is_given);
    tcase_add_test(tests, cta_modes_want_vsync_on_the_hsync_edge);
    tcase_add_test(tests, an_interlaced_signal_is_named_and_steady);
}
