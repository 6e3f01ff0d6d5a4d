/* The reader through its public calls, on dumps long enough to need every thread. */
#include "support/suite.h"
#include <stdio.h>
#include <vgakit/wave.h>

enum { STATES = 150000 };

static char path[32];
static struct vgk_error error;

static FILE *new_file(void) {
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return file;
}

/* Hsync always moves, so that each state is a change. */
static struct vgk_pins next_state(uint64_t *seed, struct vgk_pins before) {
    uint64_t bits = random_next(seed);
    uint32_t levels = (~before.levels & VGK_PIN_HSYNC) | (bits >> 24 & VGK_PIN_VSYNC);
    return (struct vgk_pins){before.time_ticks + 1 + (bits >> 50), bits & 0xFFFFFF,
                             levels | VGK_PIN_ENABLE};
}

static const char *binary(uint32_t byte, char text[9]) {
    for (int i = 0; i < 8; i++)
        text[i] = (char)('0' + (byte >> (7 - i) & 1));
    text[8] = '\0';
    return text;
}

static const struct {
    const char *header, *row;
} formats[] = {
    {"$timescale 1ps $end $var wire 1 ! hsync $end $var wire 1 0! vsync $end\n"
     "$var wire 8 # red $end $var wire 8 b green $end $var wire 8 1 blue $end\n"
     "$var wire 2 b! other $end $var real 64 !! level $end $enddefinitions $end\n",
     "#%llu\n%u!\nb1x b!\n%u0!\nb%s #\nr1.5 !!\nb%s b\nb%s 1\n"},
    {"time_ps,hsync,vsync,red,green,blue\r\n", "%llu,%u,%u,%s,%s,%s\r\n"},
    {"", "%llu ps: %u %u %s %s %s\n"},
};

static FILE *write_states(int format) {
    FILE *file = new_file();
    struct vgk_pins pins = {};
    uint64_t seed = 1;
    fputs(formats[format].header, file);
    for (int i = 0; i < STATES; i++) {
        char red[9], green[9], blue[9];
        pins = next_state(&seed, pins);
        fprintf(file, formats[format].row, (unsigned long long)pins.time_ticks, pins.levels & 1,
                pins.levels >> 1 & 1, binary(pins.rgb >> 16, red), binary(pins.rgb >> 8, green),
                binary(pins.rgb, blue));
    }
    ck_assert_int_eq(fflush(file), 0);
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    return file;
}

struct comparison {
    uint64_t seed;
    struct vgk_pins expected;
    int count, wrong, stop_at;
};

static bool compare(void *address, const struct vgk_pins *changes, size_t count,
                    struct vgk_error *sink_error) {
    struct comparison *comparison = address;
    for (size_t i = 0; i < count; i++, comparison->count++) {
        struct vgk_pins pins = next_state(&comparison->seed, comparison->expected);
        comparison->wrong += changes[i].time_ticks != pins.time_ticks ||
                             changes[i].rgb != pins.rgb || changes[i].levels != pins.levels;
        comparison->expected = pins;
    }
    return comparison->count < comparison->stop_at || vgk_fail(sink_error, "enough");
}

static struct vgk_wave *open_and_choose(void) {
    struct vgk_pin_names chosen;
    struct vgk_pins_info info;
    struct vgk_wave *wave = vgk_wave_open(path, &error);
    ck_assert_msg(wave && vgk_wave_choose(wave, nullptr, &chosen, &info, &error), "%s",
                  error.message);
    ck_assert_str_eq(chosen.green, "green");
    ck_assert_double_eq_tol(info.tick_s, 1e-12, 1e-20);
    ck_assert_int_eq(info.color_bits[2], 8);
    return wave;
}

START_TEST(every_state_arrives_in_order) {
    FILE *file = write_states(_i);
    struct comparison comparison = {.seed = 1, .stop_at = STATES + 1};
    struct vgk_wave *wave = open_and_choose();
    ck_assert(vgk_wave_read(wave, compare, &comparison, &error));
    ck_assert_int_eq(comparison.count, STATES);
    ck_assert_int_eq(comparison.wrong, 0);
    ck_assert_double_eq(vgk_wave_progress(wave), 1);
    ck_assert_ptr_null(vgk_wave_note(wave, 0));
    ck_assert(!vgk_wave_read(wave, compare, &comparison, &error));
    vgk_wave_close(wave);
    fclose(file);
}
END_TEST

START_TEST(a_sink_stops_the_run_with_its_own_error) {
    FILE *file = write_states(0);
    struct comparison comparison = {.seed = 1, .stop_at = STATES / 3};
    struct vgk_wave *wave = open_and_choose();
    ck_assert(!vgk_wave_read(wave, compare, &comparison, &error));
    ck_assert_str_eq(error.message, "enough");
    ck_assert_int_lt(comparison.count, STATES / 2);
    vgk_wave_close(wave);
    fclose(file);
}
END_TEST

static bool keep_last(void *last, const struct vgk_pins *changes, size_t count,
                      struct vgk_error *) {
    *(struct vgk_pins *)last = changes[count - 1];
    return true;
}

START_TEST(unknown_bits_are_flagged_and_dark) {
    FILE *file = new_file();
    struct vgk_pin_names chosen;
    struct vgk_pins_info info;
    fputs("7 ns: 1 z 1x 0 1\n", file);
    ck_assert_int_eq(fflush(file), 0);
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    struct vgk_wave *wave = vgk_wave_open(path, &error);
    struct vgk_pins last = {};
    ck_assert(wave && vgk_wave_choose(wave, nullptr, &chosen, &info, &error) &&
              vgk_wave_read(wave, keep_last, &last, &error));
    ck_assert_uint_eq(last.time_ticks, 7000);
    ck_assert_uint_eq(last.rgb, 0xAA00FF);
    ck_assert_uint_eq(last.levels, VGK_PIN_HSYNC | VGK_PIN_ENABLE | VGK_PIN_VSYNC_UNKNOWN |
                                       VGK_PIN_COLOR_UNKNOWN);
    vgk_wave_close(wave);
    fclose(file);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, every_state_arrives_in_order, 0, (int)VGK_COUNT(formats));
    tcase_add_test(tests, a_sink_stops_the_run_with_its_own_error);
    tcase_add_test(tests, unknown_bits_are_flagged_and_dark);
}
