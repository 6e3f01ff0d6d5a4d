#include "wave/time_base.h"

#include <math.h>

enum { FEWEST_CYCLES = 16, FEWEST_CLOCKS_IN_LINE = 16, GRID_TIMES = 256 };

static bool fits_line(double period_ticks, double line_ticks) {
    double count = line_ticks / period_ticks;
    return count >= FEWEST_CLOCKS_IN_LINE && fabs(count - round(count)) < 0.05;
}

/* 0 for what is no clock. A capture shows a clock truly only where it samples it often. */
static double clock_ticks(const struct vgk_survey *survey, struct vgk_bit bit,
                          const struct vgk_pins_info *info) {
    struct vgk_rhythm rhythm = vgk_survey_rhythm(survey, bit);
    double period_ticks = vgk_rhythm_period_ticks(&rhythm);
    bool steady =
        rhythm.longest.cycles >= FEWEST_CYCLES && rhythm.longest.cycles >= rhythm.rises / 2;
    return steady && period_ticks >= 3 * info->sample_ticks ? period_ticks : 0;
}

static bool add_clock(struct vgk_pins_info *info, double period_ticks) {
    size_t place = 0;
    while (place < VGK_MAX_CLOCKS && info->clock_ticks[place] > 0 &&
           fabs(info->clock_ticks[place] / period_ticks - 1) > 1e-4)
        place++;
    if (place == VGK_MAX_CLOCKS || info->clock_ticks[place] > 0)
        return false;
    info->clock_ticks[place] = period_ticks;
    return place == 0;
}

/* After the input clock, only those that the syncs may run on are of any use. */
const struct vgk_bit *vgk_time_base_clocks(const struct vgk_survey *survey,
                                           const struct vgk_clock_candidates *candidates,
                                           struct vgk_bit hsync, struct vgk_pins_info *info) {
    struct vgk_rhythm lines = vgk_survey_rhythm(survey, hsync);
    double line_ticks = vgk_rhythm_period_ticks(&lines);
    const struct vgk_bit *input = nullptr;
    if (candidates->first_is_sure && clock_ticks(survey, candidates->at[0], info) > 0)
        info->clock_ticks[0] = 0;
    for (size_t i = 0; i < candidates->count && !(input && i >= candidates->named); i++) {
        double period_ticks = clock_ticks(survey, candidates->at[i], info);
        bool may_be_input = !input && i < candidates->named;
        if (period_ticks > 0 && (may_be_input || fits_line(period_ticks, line_ticks)) &&
            add_clock(info, period_ticks))
            input = &candidates->at[i];
    }
    return input;
}

struct times {
    size_t count;
    uint64_t spans[GRID_TIMES]; /* from one early time */
    uint64_t rounding;
};

/* The first time is left out, as it may be that of the export's start and not of a sample. The
 * others lie ever further apart, since a few short steps fit many a wrong grid. */
static void gather_times(const struct vgk_tape *tape, struct times *times) {
    struct vgk_tape_reader reader = {.tape = tape};
    uint64_t before = VGK_NO_TIME, origin = 0, seen = 0, next_kept = 3;
    *times = (struct times){.rounding = UINT64_C(1000000000000)};
    for (struct vgk_changes changes;
         times->count < GRID_TIMES && (changes = vgk_tape_read(&reader)).count;) {
        for (size_t i = 0; i < changes.count && times->count < GRID_TIMES; i++) {
            seen += changes.at[i].time != before;
            before = changes.at[i].time;
            origin = seen == 2 ? before : origin;
            if (seen < next_kept)
                continue;
            next_kept += 1 + next_kept / 24;
            times->spans[times->count++] = before - origin;
            while ((before - origin) % times->rounding)
                times->rounding /= 10;
        }
    }
}

/* Spans that are all whole multiples of the rounding leave no doubt about a grid that is one too.
 */
static bool lie_on_grid(const struct times *times, double period_ticks) {
    double rounding = (double)times->rounding;
    double allowed = fmin(rounding, period_ticks / 4);
    if (fabs(remainder(period_ticks, rounding)) < 1e-6 * rounding)
        allowed = 1e-3 * rounding;
    for (size_t i = 0; i < times->count; i++)
        if (fabs(remainder((double)times->spans[i], period_ticks)) > allowed)
            return false;
    return true;
}

static uint64_t common_divisor(const struct times *times) {
    uint64_t divisor = 0;
    for (size_t i = 0; i < times->count; i++)
        for (uint64_t other = times->spans[i], rest; other; divisor = other, other = rest)
            rest = divisor % other;
    return divisor;
}

static double coarsest_grid_ticks(const struct vgk_tape *tape, double tick_s) {
    enum { RATE_STEP_HZ = 125000, LOWEST_RATE_STEPS = 8, HIGHEST_RATE_STEPS = 16000 };
    struct times times;
    gather_times(tape, &times);
    if (common_divisor(&times) > times.rounding) /* so they are exact */
        return (double)common_divisor(&times);
    for (int steps = LOWEST_RATE_STEPS; steps <= HIGHEST_RATE_STEPS && times.count; steps++) {
        double period_ticks = 1 / (tick_s * RATE_STEP_HZ * steps);
        if (period_ticks < 0.999 * (double)times.rounding)
            return (double)times.rounding;
        if (lie_on_grid(&times, period_ticks))
            return period_ticks;
    }
    return 0;
}

/* A design on 25 MHz puts its edges on that grid, whatever multiple of it they are sampled at. An
 * analyzer that really is that slow would make the lines vary. */
double vgk_time_base_sample_ticks(const struct vgk_survey *survey, struct vgk_bit hsync) {
    double tick_s = survey->source->info.tick_s;
    double grid_ticks = coarsest_grid_ticks(&survey->tape, tick_s);
    struct vgk_rhythm lines = vgk_survey_rhythm(survey, hsync);
    bool is_pixel_clock =
        fabs(grid_ticks * tick_s * 25e6 - 1) < 1e-9 &&
        fabs(remainder(vgk_rhythm_period_ticks(&lines), grid_ticks)) < 1e-9 * grid_ticks;
    return is_pixel_clock ? 0 : grid_ticks;
}
