/* What holds for all four systems. */
#include "support/suite.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/playback.h>

static void change_an_input(struct vgk_system *system, uint64_t *seed) {
    const struct vgk_system_info *info = vgk_system_describe(system->id);
    size_t input = random_next(seed) % info->input_count;
    bool is_reset = strcmp(info->inputs[input].name, "reset") == 0;
    unsigned value = (unsigned)random_between(seed, 0, 1) + (unsigned)info->inputs[input].min;
    if (is_reset || input == 3)
        value = random_between(seed, 0, 7) == 0;
    vgk_system_set_input(system, input, value);
    if (system->id == VGK_SYSTEM_MOLE && random_between(seed, 0, 2) == 0)
        system->as.mole.inputs ^= system->as.mole.moles;
}

/* The clocks up to a moment at which the system may do something. */
static uint64_t clocks_to_event(const struct vgk_system *system, uint64_t *seed) {
    uint64_t count = (uint64_t)random_between(seed, 1, 33);
    if (system->id == VGK_SYSTEM_SHIP) {
        uint64_t period = count % 4 ? 1 << 19 : 1344 * 806;
        return count * period - system->as.ship.clock % period;
    }
    if (system->id == VGK_SYSTEM_OSMOSIS)
        return count * VGK_OSMOSIS_FRAME_CLOCKS - system->as.osmosis.frame_clock;
    if (system->id == VGK_SYSTEM_SNAKE)
        return system->as.snake.clocks_to_move;
    const struct vgk_mole *mole = &system->as.mole;
    uint64_t edges[] = {mole->second_edge, mole->spawn_edge, mole->expiry_edge};
    return edges[count % 3] > mole->clock ? edges[count % 3] - mole->clock : count * count * count;
}

static void compare_with_single_clocks(struct vgk_system *system, uint64_t clocks) {
    struct vgk_system stepped;
    memcpy(&stepped, system, sizeof stepped);
    vgk_system_advance(system, clocks);
    for (uint64_t i = 0; i < clocks; i++)
        vgk_system_advance(&stepped, 1);
    ck_assert_mem_eq(system, &stepped, sizeof stepped);
}

START_TEST(advancing_by_n_equals_n_single_clocks_around_events) {
    uint64_t seed = 5;
    struct vgk_system system;
    vgk_system_init(&system, (enum vgk_system_id)_i);
    for (int round = 0; round < 4000; round++) {
        for (int burst = random_between(&seed, 1, 3); burst > 0; burst--) {
            compare_with_single_clocks(&system,
                                       (uint64_t)random_between(&seed, 0, round % 2 ? 200 : 6));
            change_an_input(&system, &seed);
        }
        uint64_t clocks = clocks_to_event(&system, &seed);
        uint64_t lead = (uint64_t)random_between(&seed, 0, round % 3 ? 100 : 4);
        vgk_system_advance(&system, clocks > lead ? clocks - lead : 0);
    }
}
END_TEST

START_TEST(advancing_by_n_equals_n_single_clocks_over_many_events) {
    static const struct {
        uint64_t skipped, clocks;
        uint32_t inputs;
    } runs[] = {{399000000, 102000000, 0},
                {0, 18000000, VGK_SHIP_UP | VGK_SHIP_LEFT},
                {0, 8000000, VGK_OSMOSIS_START | VGK_OSMOSIS_RANDOMIZE},
                {22000000, 46000000, VGK_SNAKE_UP}};
    struct vgk_system system;
    vgk_system_init(&system, (enum vgk_system_id)_i);
    vgk_system_advance(&system, runs[_i].skipped);
    for (size_t input = 0; input < 4; input++)
        vgk_system_set_input(&system, input, runs[_i].inputs >> input & 1);
    compare_with_single_clocks(&system, runs[_i].clocks);
}
END_TEST

START_TEST(frames_equal_the_per_pixel_function) {
    static vgk_argb frame[1024 * 768];
    uint64_t seed = 6;
    struct vgk_system system;
    vgk_system_init(&system, (enum vgk_system_id)_i);
    const struct vgk_system_info *info = vgk_system_describe(system.id);
    for (int round = 0; round < 12; round++) {
        change_an_input(&system, &seed);
        if (system.id == VGK_SYSTEM_SHIP)
            system.as.ship.inputs |= VGK_SHIP_UP;
        vgk_system_advance(&system,
                           (uint64_t)info->clock_hz * (unsigned)random_between(&seed, 1, 17));
        vgk_system_frame(&system, frame);
        int wrong = 0;
        for (int y = 0; y < info->height; y++)
            for (int x = 0; x < info->width; x++)
                wrong +=
                    frame[y * info->width + x] != vgk_rgb444_widen(vgk_system_pixel(&system, x, y));
        ck_assert_int_eq(wrong, 0);
    }
}
END_TEST

struct first_green {
    bool seen;
    uint64_t time_ps;
};

static bool find_green(void *user, const struct vgk_pins *changes, size_t count,
                       struct vgk_error *) {
    struct first_green *green = user;
    for (size_t i = 0; i < count && !green->seen; i++)
        *green = (struct first_green){changes[i].rgb == 0x00FF00, changes[i].time_ticks};
    return true;
}

START_TEST(the_pins_show_a_mole_from_the_very_pixel_at_which_it_rises) {
    /* Edge 400,000,001 falls in pixel 40,000 of frame 238, which is row 50. A reset that ends at
     * another time moves the rise into the middle of a row, wherever the mole may be. */
    struct vgk_script_event events[] = {{.input = 16, .value = 1}, {.input = 16}};
    struct vgk_script script = {.events = events, .count = 2};
    struct vgk_playback playback = {.from_ps = 4000000000000, .until_ps = 4015000000000};
    struct vgk_mole probe;
    vgk_mole_init(&probe);
    probe.inputs = VGK_MOLE_RESET;
    vgk_mole_advance(&probe, 1);
    probe.inputs = 0;
    vgk_mole_advance(&probe, 400000001);
    int mole = 0;
    while (probe.moles >> mole != 1)
        mole++;
    uint64_t pixel = (uint64_t)(mole / 4 * 120 + 60) * 800 + (uint64_t)(mole % 4 * 160 + 77);
    events[1].time_ps = (pixel - 40000) * 40000 - 10000;
    vgk_player_init(&playback.player, VGK_SYSTEM_MOLE, &script);
    struct first_green green = {};
    struct vgk_error error;
    ck_assert(vgk_playback_send_pins(&playback, find_green, &green, &error) && green.seen);
    ck_assert_uint_eq(green.time_ps, pixel * 40000);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, advancing_by_n_equals_n_single_clocks_around_events, 0, 4);
    tcase_add_loop_test(tests, advancing_by_n_equals_n_single_clocks_over_many_events, 0, 4);
    tcase_add_loop_test(tests, frames_equal_the_per_pixel_function, 0, 4);
    tcase_add_test(tests, the_pins_show_a_mole_from_the_very_pixel_at_which_it_rises);
}
