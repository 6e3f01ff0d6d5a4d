#include "wave/outside.h"

#include "base/minmax.h"

#include <math.h>

/* The name of Tiny Tapeout's bus says where the pins are, but only custom gives their order. */
static bool is_by_custom(const struct vgk_meaning *meaning) {
    return meaning->role == VGK_ROLE_TINY_TAPEOUT;
}

static int deepest_level(const struct vgk_readings *readings) {
    int deepest = -1;
    for (const struct vgk_reading *at = readings->at; at < readings->at + readings->count; at++) {
        deepest = VGK_MAX(deepest, at->anchor.depth - !is_by_custom(&at->anchor));
        if (!is_by_custom(&at->anchor))
            break;
    }
    return deepest;
}

bool vgk_outside_follow(struct vgk_outside *outside, const struct vgk_readings *readings,
                        struct vgk_error *error) {
    if (outside->wishes->given[VGK_PART_HSYNC] || outside->wishes->given[VGK_PART_VSYNC])
        return true;
    int deepest = deepest_level(readings);
    if (!vgk_pool_gather_unnamed(&outside->pool, outside->survey, deepest, error))
        return false;
    const struct vgk_clue_list *colors = &outside->clues->colors;
    for (size_t i = 0; outside->pool.count && i < colors->count; i++)
        if (colors->at[i].meaning.depth <= deepest &&
            !vgk_survey_follow_parts(outside->survey, colors->at[i].color, 3, error))
            return false;
    return true;
}

static bool pulse_alike(const struct vgk_rhythm *a, const struct vgk_rhythm *b) {
    return fabs(vgk_rhythm_period_ticks(a) / vgk_rhythm_period_ticks(b) - 1) < 0.01 &&
           fabs(vgk_rhythm_duty(a) / vgk_rhythm_duty(b) - 1) < 0.25;
}

static bool may_replace_hsync(const struct vgk_survey *survey, const struct vgk_ruling *ruling,
                              struct vgk_bit bit) {
    const struct vgk_meaning *anchor = &ruling->reading->anchor;
    struct vgk_meaning meaning = vgk_meaning_of(survey->source->signals, bit.signal);
    if (is_by_custom(anchor))
        return is_by_custom(&meaning);
    struct vgk_rhythm inner =
        vgk_survey_rhythm(survey, ruling->pinout.parts[VGK_PART_HSYNC].bits[0]);
    struct vgk_rhythm outer = vgk_survey_rhythm(survey, bit);
    return meaning.depth < anchor->depth && vgk_rhythm_is_pulse_train(&inner) &&
           pulse_alike(&outer, &inner);
}

static bool has_rival(const struct vgk_outside *outside, const struct vgk_ruling *ruling) {
    for (size_t i = 0; i < outside->pool.count; i++)
        if (may_replace_hsync(outside->survey, ruling, outside->pool.at[i]))
            return true;
    return false;
}

/* A color bit in the place of vsync would be low in each line's blanking. */
static bool keeps_custom(const struct vgk_survey *survey, const struct vgk_ruling *ruling) {
    struct vgk_bit vsync = ruling->pinout.parts[VGK_PART_VSYNC].bits[0];
    return is_by_custom(&ruling->reading->anchor) && !vgk_has_seen_frame(survey, vsync) &&
           vgk_survey_rhythm(survey, vsync).level == VGK_LEVEL_HIGH;
}

bool vgk_outside_is_settled(const struct vgk_outside *outside, const struct vgk_ruling *ruling) {
    if (!has_rival(outside, ruling) || keeps_custom(outside->survey, ruling))
        return true;
    struct vgk_sync_pair pair =
        vgk_pool_find_syncs(&outside->pool, outside->survey, outside->wishes);
    return pair.has_vsync && vgk_has_seen_frame(outside->survey, pair.vsync);
}

bool vgk_outside_find_syncs(const struct vgk_outside *outside, const struct vgk_ruling *ruling,
                            struct vgk_pinout *pins) {
    const struct vgk_survey *survey = outside->survey;
    const struct vgk_part_bits *named = ruling->pinout.parts;
    if (!has_rival(outside, ruling))
        return false;
    struct vgk_sync_pair pair = vgk_pool_find_syncs(&outside->pool, survey, outside->wishes);
    if (!pair.has_hsync || !pair.has_vsync || pair.has_twin ||
        !may_replace_hsync(survey, ruling, pair.hsync) ||
        (vgk_same_bit(pair.hsync, named[VGK_PART_HSYNC].bits[0]) &&
         vgk_same_bit(pair.vsync, named[VGK_PART_VSYNC].bits[0])))
        return false;
    struct vgk_readings readings;
    vgk_readings_around(outside->clues, outside->wishes, survey, pair.hsync, pair.vsync, &readings);
    *pins = readings.at[0].pinout;
    if (readings.at[0].proof != VGK_PROOF_NONE)
        vgk_pinout_drop_enable(pins);
    return true;
}
