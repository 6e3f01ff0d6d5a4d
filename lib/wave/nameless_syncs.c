#include "wave/nameless.h"

#include <math.h>
#include <string.h>

enum { MAX_POOL_SIGNALS = 128, MAX_BUS_BITS = 48, FEWEST_FRAME_LINES = 64, MAX_VSYNC_LINES = 24 };

static const char *skip_digits(const char *text) {
    return text + strspn(text, "0123456789");
}

bool vgk_are_siblings(struct vgk_signal_list signals, struct vgk_bit a, struct vgk_bit b) {
    const char *left = signals.at[a.signal].name, *right = signals.at[b.signal].name;
    if (a.signal == b.signal)
        return true;
    while (*(left = skip_digits(left)) == *(right = skip_digits(right)) && *left)
        left++, right++;
    return *left == *right;
}

struct wanted {
    const struct vgk_bit *sync; /* its siblings alone, or nullptr */
    bool unnamed;
    int deepest;
};

static bool may_be_pins(struct vgk_signal_list signals, size_t signal, struct wanted wanted) {
    if (signals.at[signal].width < 1 || signals.at[signal].width > MAX_BUS_BITS)
        return false;
    if (wanted.sync)
        return vgk_are_siblings(signals, *wanted.sync, (struct vgk_bit){signal, 0});
    struct vgk_meaning meaning = vgk_meaning_of(signals.at, signal);
    if (wanted.unnamed && (vgk_is_foreign(&meaning) || (meaning.role > VGK_ROLE_PIXEL &&
                                                        meaning.role != VGK_ROLE_TINY_TAPEOUT)))
        return false;
    return meaning.role != VGK_ROLE_CLOCK &&
           !(meaning.traits & VGK_TRAIT_COUNTER && signals.at[signal].width > 1);
}

static bool add_signal(struct vgk_pool *pool, struct vgk_survey *survey, size_t signal,
                       struct vgk_error *error) {
    int width = survey->source->signals[signal].width;
    if (vgk_survey_has_taped(survey, &(struct vgk_part_bits){1, {{signal, 0}}}))
        for (size_t i = 0; i < pool->count; i++)
            if (vgk_survey_slot(survey, pool->at[i]) ==
                vgk_survey_slot(survey, (struct vgk_bit){signal, 0}))
                return true;
    for (int position = width - 1; position >= 0 && pool->count < VGK_MAX_POOL_BITS; position--) {
        struct vgk_bit bit = pool->at[pool->count++] = (struct vgk_bit){signal, position};
        if (!vgk_survey_follow(survey, bit, VGK_TAPED | VGK_METERED, error))
            return false;
    }
    return true;
}

/* The two outermost levels that have signals: a testbench and its design, or the ports and theirs.
 */
static bool gather(struct vgk_pool *pool, struct vgk_survey *survey, struct wanted wanted,
                   struct vgk_error *error) {
    struct vgk_signal_list signals = vgk_source_signals(survey->source);
    size_t taken = 0;
    for (int depth = -1, levels = 0; levels < 2; levels++) {
        int next = wanted.deepest + 1;
        for (size_t i = 0; i < signals.count; i++) {
            int own = vgk_name_depth(signals.at[i].name);
            if (own > depth && own < next && may_be_pins(signals, i, wanted))
                next = own;
        }
        if (next > wanted.deepest)
            break;
        depth = next;
        for (size_t i = 0; i < signals.count && taken < MAX_POOL_SIGNALS; i++) {
            if (vgk_name_depth(signals.at[i].name) != depth || !may_be_pins(signals, i, wanted))
                continue;
            taken++;
            if (!add_signal(pool, survey, i, error))
                return false;
        }
    }
    return true;
}

bool vgk_pool_gather(struct vgk_pool *pool, struct vgk_survey *survey, const struct vgk_bit *sync,
                     struct vgk_error *error) {
    return gather(pool, survey, (struct wanted){sync, .deepest = VGK_MAX_NAME_BYTES}, error);
}

bool vgk_pool_gather_unnamed(struct vgk_pool *pool, struct vgk_survey *survey, int deepest,
                             struct vgk_error *error) {
    return gather(pool, survey, (struct wanted){.unnamed = true, .deepest = deepest}, error);
}

/* The length of a frame sync's pulse in lines, or 0 where the bit does not act like one. */
static double vsync_lines(const struct vgk_rhythm *rhythm, const struct vgk_rhythm *hsync) {
    double line_ticks = vgk_rhythm_period_ticks(hsync);
    double low = (double)rhythm->phase_ticks[0] / line_ticks;
    double high = (double)rhythm->phase_ticks[1] / line_ticks;
    double pulse = low > 0 && high > 0 ? fmin(low, high) : low + high, pause = low + high - pulse;
    bool rare = rhythm->edges <= 4 + 2 * hsync->rises / FEWEST_FRAME_LINES;
    return rare && pulse > 0.9 && pulse <= MAX_VSYNC_LINES &&
                   (pause == 0 || pause >= FEWEST_FRAME_LINES)
               ? pulse
               : 0;
}

struct search {
    const struct vgk_pool *pool;
    const struct vgk_survey *survey;
    struct vgk_rhythm rhythms[VGK_MAX_POOL_BITS];
};

static int depth_of(const struct search *search, struct vgk_bit bit) {
    return vgk_name_depth(search->survey->source->signals[bit.signal].name);
}

/* A sync lasts whole lines, and comes again, which a pulse of reset does not. */
static bool find_vsync(const struct search *search, struct vgk_bit hsync, struct vgk_bit *vsync) {
    struct vgk_signal_list signals = vgk_source_signals(search->survey->source);
    struct vgk_rhythm lines = vgk_survey_rhythm(search->survey, hsync);
    double best_cost = INFINITY;
    for (size_t i = 0; lines.longest.cycles && i < search->pool->count; i++) {
        struct vgk_bit bit = search->pool->at[i];
        double pulse = vsync_lines(&search->rhythms[i], &lines);
        double cost = pulse + 100 * (fabs(pulse - round(pulse)) > 0.02) +
                      200 * (search->rhythms[i].edges < 4) +
                      400 * (depth_of(search, bit) != depth_of(search, hsync)) +
                      30 * !vgk_are_siblings(signals, bit, hsync) + 5 * (pulse < 1.5);
        if (pulse > 0 && cost < best_cost - 0.01) {
            best_cost = cost;
            *vsync = bit;
        }
    }
    return best_cost < INFINITY;
}

/* Color and data enable pulse once a line too, but they rest in vertical blanking. */
static bool outlasts_its_like(const struct search *search, const struct vgk_rhythm *rhythm) {
    for (size_t i = 0; i < search->pool->count; i++) {
        const struct vgk_rhythm *other = &search->rhythms[i];
        if (fabs(vgk_rhythm_period_ticks(other) / vgk_rhythm_period_ticks(rhythm) - 1) < 0.01 &&
            other->steady_cycles > rhythm->steady_cycles + rhythm->steady_cycles / 50 + 2)
            return false;
    }
    return true;
}

/* Standard pulses take 2 to 15% of a line: more than a strobe, and less than blanking. */
static double hsync_cost(const struct search *search, size_t index) {
    const struct vgk_rhythm *rhythm = &search->rhythms[index];
    double duty = vgk_rhythm_duty(rhythm);
    if (!vgk_rhythm_is_pulse_train(rhythm) || duty < 0.005 || duty > 0.23 ||
        rhythm->steady_cycles < FEWEST_FRAME_LINES || rhythm->steady_cycles < rhythm->rises / 2 ||
        !outlasts_its_like(search, rhythm))
        return INFINITY;
    return 10 * depth_of(search, search->pool->at[index]) + fabs(log(duty / 0.07));
}

struct vgk_sync_pair vgk_pool_find_syncs(const struct vgk_pool *pool,
                                         const struct vgk_survey *survey,
                                         const struct vgk_wishes *wishes) {
    enum { LONE_COST = 1000 };
    struct search search = {.pool = pool, .survey = survey};
    for (size_t i = 0; i < pool->count; i++)
        search.rhythms[i] = vgk_survey_rhythm(survey, pool->at[i]);
    const struct vgk_sync_pair given = {.has_hsync = wishes->given[VGK_PART_HSYNC],
                                        .has_vsync = wishes->given[VGK_PART_VSYNC],
                                        .hsync = wishes->pinout.parts[VGK_PART_HSYNC].bits[0],
                                        .vsync = wishes->pinout.parts[VGK_PART_VSYNC].bits[0]};
    struct vgk_sync_pair best = given;
    if (given.has_hsync) {
        best.has_vsync = given.has_vsync || find_vsync(&search, given.hsync, &best.vsync);
        return best;
    }
    double best_cost = INFINITY;
    for (size_t i = 0; i < pool->count; i++) {
        struct vgk_sync_pair pair = {true, given.has_vsync, .hsync = pool->at[i], given.vsync};
        double cost = hsync_cost(&search, i);
        if (cost == INFINITY)
            continue;
        pair.has_vsync = pair.has_vsync || find_vsync(&search, pair.hsync, &pair.vsync);
        cost += pair.has_vsync ? 0 : LONE_COST;
        if (cost < best_cost - 0.01) {
            best = pair;
            best_cost = cost;
        } else if (cost < best_cost + 0.01) {
            best.has_twin = true;
            best.twin = pair.hsync;
        }
    }
    return best;
}
