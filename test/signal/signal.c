#include "support/suite.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/signal.h>
#include <vgakit/vcd_writer.h>

enum { MAX_CHANGES = 100000 };

static struct vgk_error error;
static struct vgk_pins changes[MAX_CHANGES];
static size_t change_count;

static bool keep(void *, const struct vgk_pins *batch, size_t count, struct vgk_error *why) {
    if (change_count + count > MAX_CHANGES)
        return vgk_fail(why, "too many changes");
    memcpy(changes + change_count, batch, count * sizeof *batch);
    change_count += count;
    return true;
}

static void generate(const struct vgk_signal_desc *desc) {
    change_count = 0;
    ck_assert_msg(vgk_signal_generate(desc, keep, nullptr, &error), "%s", error.message);
}

/* `next` walks through the changes, so times must not decrease from call to call. */
static struct vgk_pins pins_at(uint64_t time_ps, size_t *next) {
    while (*next < change_count && changes[*next].time_ticks <= time_ps)
        ++*next;
    return changes[*next - 1];
}

static struct vgk_signal_axis random_axis(uint64_t *seed) {
    int total = random_between(seed, 1, 40);
    return (struct vgk_signal_axis){
        .total = total,
        .active = random_between(seed, 1, total),
        .sync_at = random_between(seed, 0, total - 1),
        .sync = random_between(seed, 0, total - 1),
        .sync_positive = random_between(seed, 0, 1),
    };
}

static struct vgk_signal_desc random_desc(uint64_t *seed) {
    struct vgk_signal_desc desc = {.frames = 2, .with_enable = true};
    desc.h = random_axis(seed);
    desc.v = random_axis(seed);
    desc.pixel_clock_hz = (uint64_t)random_between(seed, 1000, 600000000);
    desc.vsync_phase = random_between(seed, 0, 1) ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0;
    desc.hsync_delay_px = random_between(seed, -99, 99);
    desc.vsync_delay_px = random_between(seed, -99, 99);
    desc.color_delay_px = random_between(seed, -99, 99);
    desc.enable_delay_px = random_between(seed, -99, 99);
    desc.color_bits = (unsigned)random_between(seed, 1, 8);
    return desc;
}

struct counters {
    int x, y;
};

static struct counters counters_at(const struct vgk_signal_desc *desc, int clock) {
    int since_long_ago = clock + 200 * desc->h.total * desc->v.total;
    return (struct counters){since_long_ago % desc->h.total,
                             since_long_ago / desc->h.total % desc->v.total};
}

static bool sync_level(const struct vgk_signal_axis *axis, int count) {
    return ((count - axis->sync_at + axis->total) % axis->total < axis->sync) ==
           axis->sync_positive;
}

static bool is_active(const struct vgk_signal_desc *desc, struct counters at) {
    return at.x < desc->h.active && at.y < desc->v.active;
}

/* The pins as HDL would decode them from its counters, one clock at a time. */
static struct vgk_pins decode(const struct vgk_signal_desc *desc, const struct vgk_image *picture,
                              int clock) {
    struct counters h = counters_at(desc, clock - desc->hsync_delay_px);
    struct counters v = counters_at(desc, clock - desc->vsync_delay_px);
    struct counters color = counters_at(desc, clock - desc->color_delay_px);
    if (desc->vsync_phase == VGK_VSYNC_HSYNC && desc->h.sync_at > 0 && v.x >= desc->h.sync_at)
        v.y++;
    struct vgk_pins pins = {};
    pins.levels |= sync_level(&desc->h, h.x) ? VGK_PIN_HSYNC : 0;
    pins.levels |= sync_level(&desc->v, v.y) ? VGK_PIN_VSYNC : 0;
    if (is_active(desc, counters_at(desc, clock - desc->enable_delay_px)))
        pins.levels |= VGK_PIN_ENABLE;
    if (is_active(desc, color))
        pins.rgb = picture->pixels[color.y * picture->width + color.x] & 0xFFFFFF;
    return pins;
}

START_TEST(random_numbers_match_a_pair_of_counters) {
    uint64_t seed = 1;
    struct vgk_image picture = {};
    for (int round = 0; round < 500; round++) {
        struct vgk_signal_desc desc = random_desc(&seed);
        generate(&desc);
        ck_assert(vgk_signal_draw(&desc, &picture, &error));
        int clocks = 2 * desc.h.total * desc.v.total;
        size_t next = 0;
        for (int clock = 0; clock < clocks; clock++) {
            uint64_t time_ps = (uint64_t)clock * 1000000000000 / desc.pixel_clock_hz;
            struct vgk_pins got = pins_at(time_ps, &next), wanted = decode(&desc, &picture, clock);
            if (got.rgb != wanted.rgb || got.levels != wanted.levels)
                ck_abort_msg("round %d differs at clock %d", round, clock);
        }
        ck_assert_uint_eq(changes[change_count - 1].time_ticks,
                          (uint64_t)clocks * 1000000000000 / desc.pixel_clock_hz);
    }
    vgk_image_free(&picture);
}
END_TEST

START_TEST(standard_numbers_match_the_beam) {
    static const char *const names[] = {"640x480@60", "800x600@60", "vic:2"};
    const struct vgk_mode *mode = vgk_mode_find(names[_i]);
    ck_assert_ptr_nonnull(mode);
    vgk_argb black = VGK_OPAQUE;
    struct vgk_signal_desc desc = vgk_signal_standard(mode);
    desc.with_enable = true;
    desc.picture = &(struct vgk_image){1, 1, &black};
    generate(&desc);

    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){.mode = mode});
    size_t next = 0;
    for (uint64_t clock = 0; beam.frame < 2; clock++, vgk_beam_tick(&beam)) {
        uint32_t levels =
            beam.hsync * VGK_PIN_HSYNC | beam.vsync * VGK_PIN_VSYNC | beam.active * VGK_PIN_ENABLE;
        if (pins_at(vgk_vcd_pixel_ps(clock, mode->pixel_clock_hz), &next).levels != levels)
            ck_abort_msg("%s differs at (%d, %d)", mode->name, beam.x, beam.y);
    }
}
END_TEST

START_TEST(a_picture_is_blended_over_black_and_rounded) {
    vgk_argb pixels[] = {0xFF2A2B80, 0x80FFFF00, 0x00FFFFFF};
    struct vgk_signal_desc desc = vgk_signal_standard(vgk_mode_find("640x480@60"));
    desc.picture = &(struct vgk_image){3, 1, pixels};
    desc.color_bits = 2;
    generate(&desc);
    ck_assert_uint_eq(changes[0].rgb, 0x0055AA);
    ck_assert_uint_eq(changes[1].rgb, 0xAAAA00);
    ck_assert_uint_eq(changes[2].rgb, 0x000000);
}
END_TEST

START_TEST(a_failed_sink_stops_the_run) {
    struct vgk_signal_desc desc = vgk_signal_standard(vgk_mode_find("640x480@60"));
    desc.frames = 100000000;
    ck_assert(!vgk_signal_generate(&desc, keep, nullptr, &error));
    ck_assert_str_eq(error.message, "too many changes");
}
END_TEST

START_TEST(pixel_times_are_exact_in_long_runs) {
    ck_assert_uint_eq(vgk_vcd_pixel_ps(1, 25175000), 39721);
    ck_assert_uint_eq(vgk_vcd_pixel_ps(UINT64_C(5940000000) * 86400 + 3, 5940000000),
                      UINT64_C(86400000000000505));
}
END_TEST

static char *vcd_body(const struct vgk_vcd_desc *desc, const struct vgk_pins *pins, size_t count) {
    static const char last_of_header[] = "$enddefinitions $end\n";
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    struct vgk_vcd_writer *writer = vgk_vcd_writer_new(file, desc, &error);
    ck_assert(writer && vgk_vcd_writer_feed(writer, pins, count, &error));
    vgk_vcd_writer_close(writer);
    fclose(file);
    const char *body = strstr(text, last_of_header) + strlen(last_of_header);
    return memmove(text, body, strlen(body) + 1);
}

START_TEST(the_vcd_holds_changes_unknowns_and_the_end) {
    const struct vgk_pins pins[] = {
        {0, 0, VGK_PIN_HSYNC_UNKNOWN | VGK_PIN_COLOR_UNKNOWN},
        {99999999, 0, VGK_PIN_HSYNC},
        {100000000, 0xAA0000, VGK_PIN_HSYNC},
        {100000007, 0xAA0000, VGK_PIN_HSYNC | VGK_PIN_ENABLE},
        {100000007, 0xAA0055, VGK_PIN_VSYNC},
        {UINT64_C(18000000000000000000), 0xAA0055, VGK_PIN_VSYNC},
    };
    char *body = vcd_body(&(struct vgk_vcd_desc){.color_bits = 2}, pins, VGK_COUNT(pins));
    ck_assert_str_eq(body, "#0\nxH\n0V\nbxx R\nbxx G\nbxx B\n"
                           "#99999999\n1H\nb00 R\nb00 G\nb00 B\n#100000000\nb10 R\n"
                           "#100000007\n0H\n1V\nb01 B\n#18000000000000000000\n");
    free(body);
}
END_TEST

START_TEST(the_vcd_clock_does_not_drift) {
    const struct vgk_pins pins[] = {{0, 0xFF0000, 0}, {1000, 0xFF0000, 0}};
    struct vgk_vcd_desc desc = {.color_bits = 1, .pixel_clock_hz = 3000000000};
    char *body = vcd_body(&desc, pins, VGK_COUNT(pins));
    ck_assert_str_eq(body, "#0\n1C\n0H\n0V\n1R\n0G\n0B\n#166\n0C\n#333\n1C\n#500\n0C\n#666\n1C\n"
                           "#833\n0C\n#1000\n1C\n");
    free(body);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_test(tests, random_numbers_match_a_pair_of_counters);
    tcase_add_loop_test(tests, standard_numbers_match_the_beam, 0, 3);
    tcase_add_test(tests, a_picture_is_blended_over_black_and_rounded);
    tcase_add_test(tests, a_failed_sink_stops_the_run);
    tcase_add_test(tests, pixel_times_are_exact_in_long_runs);
    tcase_add_test(tests, the_vcd_holds_changes_unknowns_and_the_end);
    tcase_add_test(tests, the_vcd_clock_does_not_drift);
}
