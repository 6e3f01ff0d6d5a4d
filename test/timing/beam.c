#include "support/suite.h"
#include <vgakit/counters.h>

static struct vgk_beam beam_of(const struct vgk_mode *mode, enum vgk_vsync_phase phase) {
    struct vgk_beam beam;
    vgk_beam_init(&beam, &(struct vgk_beam_desc){mode, phase});
    return beam;
}

static bool same_state(const struct vgk_beam *a, const struct vgk_beam *b) {
    return a->x == b->x && a->y == b->y && a->frame == b->frame && a->active == b->active &&
           a->hsync == b->hsync && a->vsync == b->vsync;
}

static struct vgk_axis random_axis(uint64_t *seed) {
    struct vgk_axis axis = {};
    axis.active = (uint16_t)random_between(seed, 1, 20);
    axis.front = (uint16_t)random_between(seed, 0, 3);
    axis.sync = (uint16_t)random_between(seed, 1, 4);
    axis.back = (uint16_t)random_between(seed, 0, 3);
    axis.total = (uint16_t)(axis.active + axis.front + axis.sync + axis.back);
    axis.sync_positive = random_between(seed, 0, 1);
    return axis;
}

static struct vgk_mode random_mode(uint64_t *seed) {
    struct vgk_mode mode = {.pixel_clock_hz = 1000, .source = VGK_MODE_CUSTOM};
    mode.h = random_axis(seed);
    mode.v = random_axis(seed);
    return mode;
}

START_TEST(follows_the_textbook_counters_of_640x480) {
    struct vgk_beam beam = beam_of(vgk_mode_find("640x480@60"), VGK_VSYNC_DEFAULT);
    for (int tick = 0; tick < 2 * 800 * 525; tick++, vgk_beam_tick(&beam)) {
        int x = tick % 800, y = tick / 800 % 525;
        const struct vgk_beam expected = {.x = x,
                                          .y = y,
                                          .frame = (uint64_t)tick / 420000,
                                          .active = x < 640 && y < 480,
                                          .hsync = !(x >= 656 && x < 752),
                                          .vsync = !(y >= 490 && y < 492)};
        if (!same_state(&beam, &expected))
            ck_abort_msg("differs at x %d, y %d", x, y);
    }
}
END_TEST

START_TEST(vsync_of_720p_changes_on_the_hsync_edge_before_its_line) {
    struct vgk_beam beam = beam_of(vgk_mode_find("720p"), VGK_VSYNC_DEFAULT);
    while (!beam.vsync)
        vgk_beam_skip(&beam);
    ck_assert(beam.x == 1390 && beam.y == 724 && beam.hsync);
    while (beam.vsync)
        vgk_beam_skip(&beam);
    ck_assert(beam.x == 1390 && beam.y == 729 && beam.hsync);
}
END_TEST

START_TEST(seeking_equals_ticking) {
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        struct vgk_mode mode = random_mode(&seed);
        struct vgk_beam ticked = beam_of(&mode, round % 2 ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0);
        struct vgk_beam sought = ticked;
        for (uint64_t tick = 0; ticked.frame < 2; tick++) {
            vgk_beam_seek(&sought, tick);
            bool same = same_state(&ticked, &sought);
            vgk_beam_tick(&ticked);
            vgk_beam_tick(&sought);
            if (!same || !same_state(&ticked, &sought))
                ck_abort_msg("round %d differs at tick %d", round, (int)tick);
        }
    }
}
END_TEST

START_TEST(seeks_to_the_last_tick_of_the_largest_mode) {
    struct vgk_beam beam = beam_of(vgk_mode_find("vic:217"), VGK_VSYNC_DEFAULT);
    vgk_beam_seek(&beam, UINT64_MAX);
    ck_assert_uint_eq(beam.frame, UINT64_MAX / 49500000);
    ck_assert_uint_eq(beam.y * UINT64_C(11000) + (uint64_t)beam.x, UINT64_MAX % 49500000);
}
END_TEST

static bool is_at(const struct vgk_beam *beam, int x, int y) {
    return beam->x == x && beam->y == y;
}

/* Counters that run `latency` ahead of the pins must hold the stated values at each edge. */
static bool edges_match(const struct vgk_mode *mode, enum vgk_vsync_phase phase, int latency) {
    struct vgk_counters at = vgk_mode_counters(mode, phase, latency);
    struct vgk_beam pins = beam_of(mode, phase), counters = pins;
    vgk_beam_seek(&counters, (uint64_t)latency);
    bool match = true;
    while (pins.frame == 0) {
        struct vgk_beam before = pins;
        vgk_beam_tick(&pins);
        vgk_beam_tick(&counters);
        bool in_hsync = pins.hsync == mode->h.sync_positive;
        bool in_vsync = pins.vsync == mode->v.sync_positive;
        if (pins.active != before.active)
            match &= counters.x == (pins.active ? at.active_start_x : at.active_end_x);
        if (pins.hsync != before.hsync)
            match &= counters.x == (in_hsync ? at.hsync_start_x : at.hsync_end_x);
        if (pins.vsync != before.vsync)
            match &= is_at(&counters, at.vsync_x, in_vsync ? at.vsync_start_y : at.vsync_end_y);
    }
    return match;
}

START_TEST(counter_values_are_where_the_edges_fall) {
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        struct vgk_mode mode = random_mode(&seed);
        int latency = random_between(&seed, 0, mode.h.total - 1);
        ck_assert_msg(edges_match(&mode, round % 2 ? VGK_VSYNC_HSYNC : VGK_VSYNC_COLUMN0, latency),
                      "round %d", round);
    }
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_test(tests, follows_the_textbook_counters_of_640x480);
    tcase_add_test(tests, vsync_of_720p_changes_on_the_hsync_edge_before_its_line);
    tcase_add_test(tests, seeking_equals_ticking);
    tcase_add_test(tests, seeks_to_the_last_tick_of_the_largest_mode);
    tcase_add_test(tests, counter_values_are_where_the_edges_fall);
}
