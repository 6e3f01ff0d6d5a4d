#include "support/suite.h"
#include <vgakit/lfsr.h>
#include <vgakit/seven_segment.h>
#include <vgakit/synchronizer.h>

START_TEST(lfsr_gives_the_moles_sequence) {
    struct vgk_lfsr lfsr = {.state = 56394, .taps = 0xD008, .bits = 16};
    static const uint32_t states[] = {0xDC4A, 0xB894, 0x7128, 0xE251};
    for (size_t i = 0; i < VGK_COUNT(states); i++, vgk_lfsr_step(&lfsr))
        ck_assert_uint_eq(lfsr.state, states[i]);
}
END_TEST

START_TEST(lfsr_jump_equals_steps_at_any_width_and_taps) {
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        uint32_t bits = (uint32_t)round % 32 + 1, mask = UINT32_MAX >> (32 - bits);
        struct vgk_lfsr jumped = {(uint32_t)random_next(&seed) & mask,
                                  (uint32_t)random_next(&seed) & mask, round % 64 == 31 ? 0 : bits};
        struct vgk_lfsr stepped = jumped;
        int steps = random_between(&seed, 0, round % 3 ? 5000 : 130);
        vgk_lfsr_jump(&jumped, (uint64_t)steps);
        for (int i = 0; i < steps; i++)
            vgk_lfsr_step(&stepped);
        ck_assert_uint_eq(jumped.state, stepped.state);
    }
}
END_TEST

START_TEST(lfsr_jumps_whole_periods) {
    struct vgk_lfsr lfsr = {.state = 0xACE1, .taps = VGK_LFSR16_TAPS, .bits = 16};
    vgk_lfsr_jump(&lfsr, UINT64_MAX); /* 2^64 - 1 is a multiple of 2^16 - 1 */
    ck_assert_uint_eq(lfsr.state, 0xACE1);
    lfsr = (struct vgk_lfsr){.state = 1, .taps = 1u << 20 | 1u << 18, .bits = 21};
    vgk_lfsr_jump(&lfsr, UINT64_C(0x1FFFFF) * 1000003 + 2);
    ck_assert_uint_eq(lfsr.state, 4);
}
END_TEST

START_TEST(synchronizer_shows_each_edge_once_two_ticks_late) {
    static const struct {
        uint32_t input, level, rose, fell;
        bool settled;
    } ticks[] = {{1, 0, 0, 0, false},
                 {3, 1, 1, 0, false},
                 {1, 3, 2, 0, false},
                 {1, 1, 0, 2, false},
                 {1, 1, 0, 0, true}};
    struct vgk_synchronizer lines = {};
    for (size_t i = 0; i < VGK_COUNT(ticks); i++) {
        vgk_synchronizer_tick(&lines, ticks[i].input);
        ck_assert_uint_eq(lines.level, ticks[i].level);
        ck_assert_uint_eq(vgk_synchronizer_rose(&lines), ticks[i].rose);
        ck_assert_uint_eq(vgk_synchronizer_fell(&lines), ticks[i].fell);
        ck_assert_uint_eq(vgk_synchronizer_changed(&lines), ticks[i].rose | ticks[i].fell);
        ck_assert(vgk_synchronizer_settled(&lines, ticks[i].input) == ticks[i].settled);
    }
}
END_TEST

START_TEST(segments_match_both_boards) {
    static const uint8_t nexys[] = {0x01, 0x4F, 0x12, 0x06, 0x4C, 0x24, 0x20, 0x0F, 0x00, 0x04};
    static const uint8_t de10[] = {0x40, 0x79, 0x24, 0x30, 0x19, 0x12, 0x02, 0x78, 0x00, 0x10};
    for (unsigned digit = 0; digit < 10; digit++) {
        uint8_t pattern = vgk_segments_of(digit);
        ck_assert_uint_eq(vgk_segments_active_low(pattern, VGK_SEGMENT_A_IN_BIT6), nexys[digit]);
        ck_assert_uint_eq(vgk_segments_active_low(pattern, VGK_SEGMENT_A_IN_BIT0), de10[digit]);
    }
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_test(tests, lfsr_gives_the_moles_sequence);
    tcase_add_test(tests, lfsr_jump_equals_steps_at_any_width_and_taps);
    tcase_add_test(tests, lfsr_jumps_whole_periods);
    tcase_add_test(tests, synchronizer_shows_each_edge_once_two_ticks_late);
    tcase_add_test(tests, segments_match_both_boards);
}
