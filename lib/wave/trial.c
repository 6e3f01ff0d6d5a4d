#include "wave/trial.h"

#include "wave/conduct.h"

#include <string.h>

enum { ENOUGH_LINES = 16 };

enum vigor { STILL, MOVING, PULSING };

static struct vgk_bit pin_of(const struct vgk_reading *reading, enum vgk_part part) {
    return reading->pinout.parts[part].bits[0];
}

bool vgk_readings_follow(const struct vgk_readings *readings, struct vgk_survey *survey,
                         struct vgk_error *error) {
    for (const struct vgk_reading *at = readings->at; at < readings->at + readings->count; at++) {
        if (!vgk_survey_follow_parts(survey, at->pinout.parts, VGK_PART_COUNT, error) ||
            !vgk_survey_follow(survey, pin_of(at, VGK_PART_HSYNC), VGK_METERED, error) ||
            !vgk_survey_follow(survey, pin_of(at, VGK_PART_VSYNC), VGK_METERED, error))
            return false;
        for (size_t i = 0; i < at->rival_count; i++)
            if (!vgk_survey_follow_parts(survey, at->rivals[i], 3, error))
                return false;
    }
    return true;
}

void vgk_readings_around(const struct vgk_clues *clues, const struct vgk_wishes *wishes,
                         const struct vgk_survey *survey, struct vgk_bit hsync,
                         struct vgk_bit vsync, struct vgk_readings *readings) {
    struct vgk_wishes given = *wishes;
    given.given[VGK_PART_HSYNC] = given.given[VGK_PART_VSYNC] = true;
    given.pinout.parts[VGK_PART_HSYNC] = (struct vgk_part_bits){1, {hsync}};
    given.pinout.parts[VGK_PART_VSYNC] = (struct vgk_part_bits){1, {vsync}};
    vgk_readings_list(clues, &given, readings);
    struct vgk_pinout *pinout = &readings->at[0].pinout;
    readings->at[0].rival_count = 0;
    if (!vgk_survey_has_taped(survey, &pinout->parts[VGK_PART_ENABLE]))
        vgk_pinout_drop_enable(pinout);
    for (int part = VGK_PART_RED; part <= VGK_PART_BLUE; part++)
        if (!vgk_survey_has_taped(survey, &pinout->parts[part]))
            *pinout = given.pinout;
}

bool vgk_has_seen_frame(const struct vgk_survey *survey, struct vgk_bit vsync) {
    return vgk_survey_rhythm(survey, vsync).edges >= 5;
}

static enum vigor vigor_of(const struct vgk_survey *survey, const struct vgk_reading *reading) {
    struct vgk_rhythm hsync = vgk_survey_rhythm(survey, pin_of(reading, VGK_PART_HSYNC));
    return vgk_rhythm_is_pulse_train(&hsync) ? PULSING : hsync.edges > 2 ? MOVING : STILL;
}

static bool is_other_connector(const struct vgk_meaning *a, const struct vgk_meaning *b) {
    return a->traits & b->traits & VGK_TRAIT_VIDEO && a->stem != b->stem && b->depth <= a->depth;
}

/* A well-named port that does not work is a fault to report, even if a signal behind it does work.
 * It gives way only to another port. */
static bool gives_way(const struct vgk_survey *survey, const struct vgk_reading *reading,
                      const struct vgk_reading *other) {
    const struct vgk_meaning *own = &reading->anchor, *rival = &other->anchor;
    bool among_ports = rival->depth <= own->depth &&
                       vgk_is_in_testbench(survey->source->signals[rival->signal].name);
    bool is_busy = vigor_of(survey, reading) == MOVING && !(own->traits & VGK_TRAIT_VIDEO);
    return other->score == reading->score || vgk_word_merit(own) < 0 ||
           own->role == VGK_ROLE_TINY_TAPEOUT || is_other_connector(own, rival) || among_ports ||
           (is_busy && rival->traits & VGK_TRAIT_VIDEO);
}

static void choose_reading(const struct vgk_readings *readings, const struct vgk_survey *survey,
                           struct vgk_ruling *ruling) {
    const struct vgk_reading *best = readings->at, *end = readings->at + readings->count;
    for (const struct vgk_reading *at = best + 1; at < end; at++)
        if (vigor_of(survey, at) > vigor_of(survey, best) && gives_way(survey, best, at))
            best = at;
    ruling->reading = best;
    ruling->settled = best == readings->at && vigor_of(survey, best) == PULSING;
    for (size_t i = readings->count; i-- > 0;) {
        const struct vgk_reading *at = &readings->at[i];
        if (at == best || vigor_of(survey, at) != PULSING)
            continue;
        if (vigor_of(survey, best) == STILL)
            ruling->livelier = at;
        else if (is_other_connector(&best->anchor, &at->anchor))
            ruling->second = at;
    }
}

static bool are_same_wires(const struct vgk_survey *survey, const struct vgk_pinout *a,
                           const struct vgk_pinout *b) {
    for (int part = 0; part < VGK_PART_ENABLE; part++) {
        const struct vgk_part_bits *left = &a->parts[part], *right = &b->parts[part];
        if (left->count != right->count)
            return false;
        for (int i = 0; i < left->count; i++)
            if (left->bits[i].position != right->bits[i].position ||
                vgk_survey_slot(survey, left->bits[i]) != vgk_survey_slot(survey, right->bits[i]))
                return false;
    }
    return true;
}

/* Readings that are named equally well are one display if they do the same for a whole frame. */
static bool find_tie(const struct vgk_readings *readings, const struct vgk_survey *survey,
                     struct vgk_ruling *ruling, struct vgk_error *error) {
    const struct vgk_reading *best = ruling->reading;
    for (const struct vgk_reading *at = best + 1;
         at < readings->at + readings->count && at->score == best->score; at++) {
        struct vgk_conduct own, other;
        if (are_same_wires(survey, &best->pinout, &at->pinout) ||
            at->anchor.traits & VGK_TRAIT_SPARE)
            continue;
        ruling->settled = false;
        if (vigor_of(survey, at) != PULSING)
            continue;
        if (!vgk_conduct_of(survey, &best->pinout, &own, error) ||
            !vgk_conduct_of(survey, &at->pinout, &other, error))
            return false;
        if (own.fingerprint != other.fingerprint && !ruling->tied)
            ruling->tied = at;
    }
    return true;
}

enum color_grade { UNLIT, UNGATED, GATED };

static bool grade_color(const struct vgk_survey *survey, const struct vgk_pinout *pinout,
                        enum color_grade *grade, struct vgk_error *error) {
    struct vgk_conduct conduct;
    if (!vgk_conduct_of(survey, pinout, &conduct, error))
        return false;
    *grade = !conduct.lit_lines ? UNLIT : conduct.lit_in_sync ? UNGATED : GATED;
    return true;
}

/* Of colors that are named alike, the pins are the one that is blanked. */
static bool choose_color(const struct vgk_survey *survey, struct vgk_ruling *ruling,
                         struct vgk_error *error) {
    const struct vgk_reading *reading = ruling->reading;
    enum color_grade best, grade;
    if (!reading->rival_count)
        return true;
    if (!grade_color(survey, &ruling->pinout, &best, error))
        return false;
    ruling->settled &= best == GATED;
    for (size_t i = 0; i < reading->rival_count && best != GATED; i++) {
        struct vgk_pinout rival = ruling->pinout;
        memcpy(&rival.parts[VGK_PART_RED], reading->rivals[i], sizeof reading->rivals[i]);
        if (!grade_color(survey, &rival, &grade, error))
            return false;
        if (grade > best) {
            best = grade;
            ruling->pinout = rival;
        }
    }
    return true;
}

static bool is_proven(enum vgk_proof proof, const struct vgk_conduct *conduct) {
    return proof == VGK_PROOF_NONE ||
           (!conduct->lit_outside && (proof == VGK_PROOF_DARK_OUTSIDE || conduct->shared_edges));
}

/* A name such as "blank" leaves open which level lets the picture through. Sync shows it. */
static bool mend_polarity(const struct vgk_survey *survey, struct vgk_pinout *pinout,
                          struct vgk_conduct *conduct, struct vgk_error *error) {
    size_t signal = pinout->parts[VGK_PART_ENABLE].bits[0].signal;
    struct vgk_meaning meaning = vgk_meaning_of(survey->source->signals, signal);
    if (meaning.role != VGK_ROLE_BLANK || meaning.traits & VGK_TRAIT_NEGATED ||
        !conduct->enabled_in_sync || conduct->enable_edges < ENOUGH_LINES)
        return true;
    pinout->enable_active_low = !pinout->enable_active_low;
    return vgk_conduct_of(survey, pinout, conduct, error);
}

static bool is_known(const struct vgk_survey *survey, struct vgk_bit bit) {
    return !(survey->channels[vgk_survey_slot(survey, bit)].unknown >> bit.position & 1);
}

static bool try_enable(const struct vgk_survey *survey, bool wished, struct vgk_ruling *ruling,
                       struct vgk_error *error) {
    struct vgk_pinout *pinout = &ruling->pinout;
    struct vgk_conduct conduct;
    if (pinout->enable == VGK_ENABLE_NONE)
        return true;
    if (!vgk_conduct_of(survey, pinout, &conduct, error) ||
        !mend_polarity(survey, pinout, &conduct, error))
        return false;
    enum vgk_proof proof = vgk_pinout_has_color(pinout) ? ruling->reading->proof : VGK_PROOF_NONE;
    bool moves = conduct.enable_edges >= ENOUGH_LINES;
    bool works = pinout->enable == VGK_ENABLE_DATA
                     ? moves && !conduct.enabled_in_sync && is_proven(proof, &conduct)
                     : is_known(survey, pinout->parts[VGK_PART_ENABLE].bits[0]);
    bool refuted = proof != VGK_PROOF_NONE && conduct.lit_outside;
    bool shown =
        works && moves && (proof == VGK_PROOF_NONE || conduct.shared_edges >= ENOUGH_LINES);
    ruling->settled &= refuted || shown;
    if (!works && !wished)
        vgk_pinout_drop_enable(pinout);
    return true;
}

bool vgk_readings_try(const struct vgk_readings *readings, const struct vgk_wishes *wishes,
                      const struct vgk_survey *survey, struct vgk_ruling *ruling,
                      struct vgk_error *error) {
    *ruling = (struct vgk_ruling){};
    choose_reading(readings, survey, ruling);
    ruling->pinout = ruling->reading->pinout;
    if (!find_tie(readings, survey, ruling, error) || !choose_color(survey, ruling, error) ||
        !try_enable(survey, wishes->given[VGK_PART_ENABLE], ruling, error))
        return false;
    const struct vgk_reading *live = ruling->livelier ? ruling->livelier : ruling->reading;
    ruling->settled |=
        vigor_of(survey, live) != STILL && vgk_has_seen_frame(survey, pin_of(live, VGK_PART_VSYNC));
    return true;
}
