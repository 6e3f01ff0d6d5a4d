/* Random faults in random modes give exactly their own findings. */
#include "monitor/rig.h"
#include <stdlib.h>
#include <string.h>

enum { TRIALS = 150, LARGEST_RASTER = 1400000 };

struct trial {
    uint64_t random;
    const struct vgk_mode *mode;
    struct vgk_signal_desc signal;
    uint32_t expected; /* a bit a finding */
    int offset_x, offset_y;
};

static void expect(struct trial *trial, enum vgk_finding_id id) {
    trial->expected |= 1u << id;
}

static int either_way(struct trial *trial, int most) {
    int size = random_between(&trial->random, 1, most);
    return random_next(&trial->random) % 2 ? size : -size;
}

static const struct vgk_mode *random_mode(uint64_t *random) {
    for (;;) {
        const struct vgk_mode *mode = vgk_mode_at(random_next(random) % vgk_mode_count());
        if (!mode->interlaced && mode->h.total * mode->v.total < LARGEST_RASTER &&
            mode->h.front >= 8 && mode->v.front >= 3 && mode->v.sync > 1)
            return mode;
    }
}

static void break_columns(struct trial *trial) {
    struct vgk_signal_desc *signal = &trial->signal;
    switch (random_between(&trial->random, 0, 6)) {
    case 0:
        signal->h.total += either_way(trial, 3);
        expect(trial, VGK_FINDING_H_TOTAL);
        break;
    case 1:
        signal->h.sync += either_way(trial, 3);
        expect(trial, VGK_FINDING_H_SYNC);
        break;
    case 2:
        signal->color_delay_px = trial->offset_x = either_way(trial, 60);
        expect(trial, VGK_FINDING_PICTURE_OFFSET);
        break;
    case 3:
        signal->h.active += random_between(&trial->random, 1, 4);
        expect(trial,
               signal->with_enable ? VGK_FINDING_ACTIVE_SIZE : VGK_FINDING_COLOR_IN_BLANKING);
        break;
    case 4:
        signal->h.sync_positive = !signal->h.sync_positive;
        expect(trial, VGK_FINDING_H_POLARITY);
        break;
    default:
        break;
    }
}

static void break_rows(struct trial *trial) {
    struct vgk_signal_desc *signal = &trial->signal;
    switch (random_between(&trial->random, 0, 6)) {
    case 0:
        signal->v.total += either_way(trial, 1);
        expect(trial, VGK_FINDING_V_TOTAL);
        break;
    case 1:
        signal->v.sync += either_way(trial, 1);
        expect(trial, VGK_FINDING_V_SYNC);
        break;
    case 2:
        trial->offset_y = either_way(trial, 2);
        signal->v.sync_at -= trial->offset_y;
        expect(trial, VGK_FINDING_PICTURE_OFFSET);
        break;
    case 3:
        signal->v.sync_positive = !signal->v.sync_positive;
        expect(trial, VGK_FINDING_V_POLARITY);
        break;
    case 4:
        signal->pixel_clock_hz += signal->pixel_clock_hz / 60;
        expect(trial, VGK_FINDING_CLOCK_RATE);
        break;
    default:
        break;
    }
}

static bool same_timing(const struct vgk_mode *a, const struct vgk_mode *b) {
    return memcmp(&a->h, &b->h, offsetof(struct vgk_axis, sync_positive)) == 0 &&
           memcmp(&a->v, &b->v, offsetof(struct vgk_axis, sync_positive)) == 0 &&
           a->h.sync_positive == b->h.sync_positive && a->v.sync_positive == b->v.sync_positive &&
           a->pixel_clock_hz == b->pixel_clock_hz;
}

/* A fault can turn one mode into its neighbor, where another has totals this close. */
static bool has_neighbor(const struct vgk_mode *mode) {
    for (size_t i = 0; i < vgk_mode_count(); i++) {
        const struct vgk_mode *other = vgk_mode_at(i);
        if (other->source != VGK_MODE_ALIAS && !other->interlaced && !same_timing(other, mode) &&
            abs(other->h.total - mode->h.total) <= 6 && abs(other->v.total - mode->v.total) <= 2)
            return true;
    }
    return mode->source == VGK_MODE_ALIAS;
}

START_TEST(faults_give_exactly_their_findings) {
    struct trial trial = {.random = 20270105u + (uint64_t)_i};
    trial.mode = random_mode(&trial.random);
    trial.signal = vgk_signal_standard(trial.mode);
    trial.signal.with_enable = random_next(&trial.random) % 4 == 0;
    break_columns(&trial);
    break_rows(&trial);

    struct rig rig = {.monitor.mode = has_neighbor(trial.mode) ? trial.mode : nullptr};
    rig_record(&rig, &trial.signal);
    if (random_next(&trial.random) % 2)
        rig.monitor.source.clock_ticks[0] = 0;
    const char *names = rig_judge(&rig);
    uint32_t found = 0;
    for (size_t i = 0; i < rig.report.finding_count; i++)
        found ^= 1u << rig.report.findings[i].id;
    ck_assert_msg(found == trial.expected, "%s as %s: expected %#x, found '%s'", trial.mode->name,
                  rig.report.mode.name, trial.expected, names);
    ck_assert_msg(same_timing(&rig.report.mode, trial.mode), "%s taken for %s", trial.mode->name,
                  rig.report.mode.name);
    ck_assert_int_eq(rig.report.h.total, trial.signal.h.total);
    ck_assert_int_eq(rig.report.h.sync, trial.signal.h.sync);
    ck_assert_int_eq(rig.report.v.total, trial.signal.v.total);
    ck_assert_int_eq(rig.report.v.sync, trial.signal.v.sync);
    if (trial.offset_x)
        ck_assert_int_eq(rig.report.h.offset, trial.offset_x);
    if (trial.offset_y)
        ck_assert_int_eq(rig.report.v.offset, trial.offset_y);
    rig_free(&rig);
}
END_TEST

START_TEST(every_progressive_mode_is_known_and_passes) {
    const struct vgk_mode *mode = vgk_mode_at((size_t)_i);
    if (mode->interlaced || mode->source == VGK_MODE_ALIAS)
        return;
    struct vgk_signal_desc signal = vgk_signal_standard(mode);
    struct vgk_monitor_desc desc = {.source = vgk_signal_info(&signal)};
    struct vgk_error error;
    static struct vgk_report report;
    struct vgk_monitor *monitor = vgk_monitor_new(&desc, &error);
    ck_assert(vgk_signal_generate(&signal, vgk_monitor_feed, monitor, &error));
    ck_assert(vgk_monitor_finish(monitor, &report, &error));
    vgk_monitor_free(monitor);
    ck_assert_msg(same_timing(&report.mode, mode), "%s taken for %s", mode->name, report.mode.name);
    ck_assert_uint_eq(report.finding_count, 0);
    ck_assert_int_eq(report.h.offset, 0);
    ck_assert_int_eq(report.v.offset, 0);
}
END_TEST

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, faults_give_exactly_their_findings, 0, TRIALS);
    tcase_add_loop_test(tests, every_progressive_mode_is_known_and_passes, 0,
                        (int)vgk_mode_count());
}
