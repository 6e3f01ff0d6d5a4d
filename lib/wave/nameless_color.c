#include "wave/nameless.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_COLOR_EDGES = 8, TINY_TAPEOUT_BITS = 8 };

enum manner {
    OTHER,   /* a sync, a clock, or a level that stays high */
    DARK,    /* low throughout: an unused channel, or a color that the picture lacks */
    GATED,   /* moves, and is low while hsync pulses */
    UNGATED, /* moves, also then */
};

struct lineup {
    int count;
    struct vgk_bit bits[VGK_MAX_POOL_BITS];
    enum manner manners[VGK_MAX_POOL_BITS];
    uint64_t edges[VGK_MAX_POOL_BITS];
};

/* Counts, for each bit, the hsync pulses at whose end it is high. */
static void count_lit_pulses(const struct vgk_survey *survey, struct vgk_bit hsync,
                             const struct lineup *lineup, uint64_t *counts) {
    struct vgk_rhythm rhythm = vgk_survey_rhythm(survey, hsync);
    struct vgk_tape_reader reader = {.tape = &survey->tape};
    uint64_t values[VGK_MAX_SLOTS] = {}, pulse = vgk_rhythm_pulses_high(&rhythm);
    int hsync_slot = vgk_survey_slot(survey, hsync), slots[VGK_MAX_POOL_BITS];
    for (int i = 0; i < lineup->count; i++)
        slots[i] = vgk_survey_slot(survey, lineup->bits[i]);
    for (struct vgk_changes changes; (changes = vgk_tape_read(&reader)).count;) {
        for (const struct vgk_change *at = changes.at; at < changes.at + changes.count; at++) {
            bool pulse_ends = at->slot == hsync_slot &&
                              (at->value >> hsync.position & 1) != pulse &&
                              (values[hsync_slot] >> hsync.position & 1) == pulse;
            for (int i = 0; pulse_ends && i < lineup->count; i++)
                counts[i] += slots[i] >= 0 && values[slots[i]] >> lineup->bits[i].position & 1;
            values[at->slot] = at->value;
        }
    }
}

static void judge_manners(const struct vgk_survey *survey, const struct vgk_pinout *pinout,
                          struct lineup *lineup) {
    struct vgk_bit hsync = pinout->parts[VGK_PART_HSYNC].bits[0];
    struct vgk_rhythm lines = vgk_survey_rhythm(survey, hsync);
    uint64_t lit_pulses[VGK_MAX_POOL_BITS] = {};
    count_lit_pulses(survey, hsync, lineup, lit_pulses);
    for (int i = 0; i < lineup->count; i++) {
        struct vgk_rhythm rhythm = vgk_survey_rhythm(survey, lineup->bits[i]);
        bool taken = false, is_clock = rhythm.longest.cycles > 16 * lines.rises;
        for (int part = 0; part < VGK_PART_COUNT; part++)
            taken |= pinout->parts[part].count &&
                     vgk_same_bit(pinout->parts[part].bits[0], lineup->bits[i]);
        lineup->edges[i] = rhythm.edges;
        if (taken || is_clock)
            lineup->manners[i] = OTHER;
        else if (rhythm.edges < FEWEST_COLOR_EDGES)
            lineup->manners[i] = rhythm.level == VGK_LEVEL_HIGH ? OTHER : DARK;
        else
            lineup->manners[i] = lit_pulses[i] > 2 + lines.rises / 50 ? UNGATED : GATED;
    }
}

static int count_of(const struct lineup *lineup, enum manner manner) {
    int count = 0;
    for (int i = 0; i < lineup->count; i++)
        count += lineup->manners[i] == manner;
    return count;
}

/* Whether a bit is one of a vector's, even if the dump has a variable for each. */
static bool is_of_bus(struct vgk_signal_list signals, struct vgk_bit bit) {
    const struct vgk_signal *signal = &signals.at[bit.signal];
    return signal->width > 1 || strchr(vgk_leaf_name(signal->name), '[');
}

static bool take_tiny_tapeout(struct vgk_signal_list signals, const struct lineup *lineup,
                              struct vgk_pinout *pinout) {
    struct vgk_bit_list bits = {.count = TINY_TAPEOUT_BITS};
    if (lineup->count < TINY_TAPEOUT_BITS)
        return false;
    bool is_bus = is_of_bus(signals, lineup->bits[0]);
    for (int i = 0; i < TINY_TAPEOUT_BITS; i++)
        bits.at[i] = lineup->bits[is_bus ? i : TINY_TAPEOUT_BITS - 1 - i];
    return vgk_same_bit(bits.at[VGK_TINY_TAPEOUT_HSYNC], pinout->parts[VGK_PART_HSYNC].bits[0]) &&
           vgk_same_bit(bits.at[VGK_TINY_TAPEOUT_VSYNC], pinout->parts[VGK_PART_VSYNC].bits[0]) &&
           vgk_bits_unpack_tiny_tapeout(&bits, &pinout->parts[VGK_PART_RED]);
}

/* One bit too many is a data enable, which has two edges a line where color has more. */
static void drop_enable(struct lineup *lineup, enum manner wanted) {
    int count = count_of(lineup, wanted), first = 0, last = lineup->count - 1;
    if (count % 3 != 1 || count == 1 || count == 16)
        return;
    while (lineup->manners[first] != wanted)
        first++;
    while (lineup->manners[last] != wanted)
        last--;
    lineup->manners[lineup->edges[first] < lineup->edges[last] ? first : last] = OTHER;
}

/* Low bits move more than high ones, which tells the order of probes on single pins. */
static void put_top_bits_first(const struct vgk_survey *survey, struct vgk_part_bits color[3]) {
    uint64_t first_edges = 0, last_edges = 0;
    for (int i = 0; i < 3; i++) {
        first_edges += vgk_survey_rhythm(survey, color[i].bits[0]).edges;
        last_edges += vgk_survey_rhythm(survey, color[i].bits[color[i].count - 1]).edges;
    }
    for (int i = 0; first_edges > last_edges + last_edges / 4 && i < 3; i++) {
        struct vgk_part_bits given = color[i];
        for (int bit = 0; bit < given.count; bit++)
            color[i].bits[bit] = given.bits[given.count - 1 - bit];
    }
}

/* The bits that move, or else the shortest row from the first channel that holds them all. */
static bool take_siblings(const struct vgk_survey *survey, struct lineup *lineup,
                          struct vgk_part_bits color[3]) {
    enum manner wanted = count_of(lineup, GATED) ? GATED : UNGATED;
    struct vgk_bit_list moving = {}, row = {};
    int needed = 0, first_moving = 0;
    if (count_of(lineup, DARK) == 0 || count_of(lineup, wanted) == 4)
        drop_enable(lineup, wanted);
    for (int i = 0; i < lineup->count && row.count < (int)VGK_COUNT(row.at); i++) {
        if (lineup->manners[i] == wanted || lineup->manners[i] == DARK)
            row.at[row.count++] = lineup->bits[i];
        if (lineup->manners[i] == wanted) {
            first_moving = moving.count ? first_moving : row.count - 1;
            moving.at[moving.count++] = lineup->bits[i];
            needed = row.count;
        }
    }
    bool unbroken = needed - first_moving == moving.count,
         use_row = (needed + 2) / 3 * 3 <= row.count;
    if (!moving.count || (wanted == UNGATED && moving.count % 3))
        return false;
    row.count = (needed + 2) / 3 * 3;
    if (unbroken && moving.count > 1 && vgk_bits_unpack(&moving, color))
        use_row = false;
    if (!vgk_bits_unpack(use_row ? &row : &moving, color))
        return false;
    if (!is_of_bus(vgk_source_signals(survey->source), color[0].bits[0]))
        put_top_bits_first(survey, color);
    return true;
}

/* Three whole signals, or one packed bus, that move and keep dark while hsync pulses. */
static bool take_signals(struct vgk_signal_list signals, const struct lineup *lineup,
                         struct vgk_part_bits color[3]) {
    struct vgk_bit_list found[3] = {};
    int count = 0;
    for (int first = 0, end = 0; first < lineup->count; first = end) {
        bool seen[UNGATED + 1] = {};
        for (; end < lineup->count && lineup->bits[end].signal == lineup->bits[first].signal; end++)
            seen[lineup->manners[end]] = true;
        if (seen[GATED] && !seen[UNGATED] && !seen[OTHER] && count++ < 3)
            vgk_bits_add_signal(&found[count - 1], signals, lineup->bits[first].signal);
    }
    for (int i = 0; count == 3 && i < 3; i++)
        color[i] = vgk_bits_part(&found[i], 0, found[i].count);
    return count == 3 || (count == 1 && found[0].count > 1 && vgk_bits_unpack(&found[0], color));
}

/* Channels count up, and a vector's bits count down. */
static double place_of(struct vgk_signal_list signals, struct vgk_bit bit) {
    const char *name = signals.at[bit.signal].name, *digits = name + strlen(name);
    while (digits > name && !vgk_is_digit(digits[-1]))
        digits--;
    while (digits > name && vgk_is_digit(digits[-1]))
        digits--;
    double number = (double)strtoull(digits, nullptr, 10);
    return signals.at[bit.signal].width == 1 && is_of_bus(signals, bit) ? -number : number;
}

static void sort_by_number(struct vgk_signal_list signals, struct lineup *lineup) {
    for (int i = 1; i < lineup->count; i++) {
        struct vgk_bit bit = lineup->bits[i];
        int place = i;
        for (; place && place_of(signals, lineup->bits[place - 1]) > place_of(signals, bit);
             place--)
            lineup->bits[place] = lineup->bits[place - 1];
        lineup->bits[place] = bit;
    }
}

static void line_up(const struct vgk_pool *pool, const struct vgk_survey *survey,
                    const struct vgk_pinout *pinout, bool siblings, struct lineup *lineup) {
    struct vgk_signal_list signals = vgk_source_signals(survey->source);
    struct vgk_bit hsync = pinout->parts[VGK_PART_HSYNC].bits[0];
    int depth = vgk_name_depth(signals.at[hsync.signal].name);
    bool all_numbered = true;
    lineup->count = 0;
    for (size_t i = 0; i < pool->count; i++) {
        bool is_sibling = vgk_are_siblings(signals, hsync, pool->at[i]);
        if (siblings ? is_sibling || survey->source->is_capture
                     : vgk_name_depth(signals.at[pool->at[i].signal].name) == depth) {
            lineup->bits[lineup->count++] = pool->at[i];
            all_numbered &= is_sibling;
        }
    }
    if (all_numbered)
        sort_by_number(signals, lineup);
    judge_manners(survey, pinout, lineup);
}

bool vgk_pool_find_color(const struct vgk_pool *pool, const struct vgk_survey *survey,
                         struct vgk_pinout *pinout) {
    struct vgk_part_bits *color = &pinout->parts[VGK_PART_RED];
    struct lineup lineup;
    line_up(pool, survey, pinout, true, &lineup);
    if (take_tiny_tapeout(vgk_source_signals(survey->source), &lineup, pinout) ||
        take_siblings(survey, &lineup, color))
        return true;
    line_up(pool, survey, pinout, false, &lineup);
    return take_signals(vgk_source_signals(survey->source), &lineup, color);
}
