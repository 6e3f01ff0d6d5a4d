#include "wave/survey.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_GOAL_BYTES = 3 << 9,
    MAX_TAPE_BYTES = 12 << 20,
    ENOUGH_CLOCK_EDGES = 16384, /* they give its period to a small part of a clock in each line */
};

int vgk_survey_slot(const struct vgk_survey *survey, struct vgk_bit bit) {
    uint64_t key = survey->source->declarations[bit.signal].key;
    return survey->watch.table[vgk_watch_place(&survey->watch, key)] - 1;
}

bool vgk_survey_follow(struct vgk_survey *survey, struct vgk_bit bit, unsigned interests,
                       struct vgk_error *error) {
    int slot = vgk_watch_add(&survey->watch, survey->source->declarations[bit.signal].key);
    if (slot == VGK_NO_SLOT)
        return true;
    struct vgk_channel *channel = &survey->channels[slot];
    uint64_t mask = UINT64_C(1) << bit.position;
    channel->unknown |= mask;
    channel->taped |= interests & VGK_TAPED ? mask : 0;
    if (!(interests & VGK_METERED))
        return true;
    size_t had = channel->rhythm_count;
    if (!VGK_RESERVE(channel->rhythms, channel->rhythm_count, (size_t)bit.position + 1, error))
        return false;
    memset(channel->rhythms + had, 0, (channel->rhythm_count - had) * sizeof *channel->rhythms);
    channel->metered |= mask;
    return true;
}

bool vgk_survey_follow_parts(struct vgk_survey *survey, const struct vgk_part_bits *parts,
                             size_t count, struct vgk_error *error) {
    for (size_t part = 0; part < count; part++)
        for (int i = 0; i < parts[part].count; i++)
            if (!vgk_survey_follow(survey, parts[part].bits[i], VGK_TAPED, error))
                return false;
    return true;
}

bool vgk_survey_has_taped(const struct vgk_survey *survey, const struct vgk_part_bits *part) {
    for (int i = 0; i < part->count; i++) {
        int slot = vgk_survey_slot(survey, part->bits[i]);
        if (slot == VGK_NO_SLOT || !(survey->channels[slot].taped >> part->bits[i].position & 1))
            return false;
    }
    return true;
}

static void meter(struct vgk_survey *survey, const struct vgk_change *change, uint64_t moved) {
    struct vgk_channel *channel = &survey->channels[change->slot];
    for (int position = 0; moved; position++, moved >>= 1) {
        if (!(moved & 1))
            continue;
        enum vgk_level level = change->unknown >> position & 1 ? VGK_LEVEL_UNKNOWN
                               : change->value >> position & 1 ? VGK_LEVEL_HIGH
                                                               : VGK_LEVEL_LOW;
        vgk_rhythm_set(&channel->rhythms[position], change->time, level, survey->slack_ticks);
        if (!channel->taped && channel->rhythms[position].edges > ENOUGH_CLOCK_EDGES) {
            channel->metered &= ~(UINT64_C(1) << position);
            survey->watch.dropped[change->slot] = !channel->metered;
            vgk_pump_narrow(survey->body.pump, &survey->watch);
        }
    }
}

static bool note(struct vgk_survey *survey, struct vgk_change change, struct vgk_error *error) {
    struct vgk_channel *channel = &survey->channels[change.slot];
    uint64_t moved = (change.value ^ channel->value) | (change.unknown ^ channel->unknown);
    channel->value = change.value;
    channel->unknown = change.unknown;
    survey->time = change.time;
    meter(survey, &change, moved & channel->metered);
    change.value &= channel->taped;
    change.unknown &= channel->taped;
    return !(moved & channel->taped) || vgk_tape_add(&survey->tape, &change, error);
}

static bool start(struct vgk_survey *survey, struct vgk_error *error) {
    double sample_ticks = survey->source->info.sample_ticks;
    survey->slack_ticks = sample_ticks > 0 && sample_ticks < 1e15 ? (uint64_t)sample_ticks + 1 : 1;
    survey->goal_bytes = FIRST_GOAL_BYTES / 2;
    survey->body.source = survey->source;
    survey->body.pump = vgk_pump_new(survey->source, &survey->watch, error);
    return survey->body.pump != nullptr;
}

bool vgk_survey_advance(struct vgk_survey *survey, struct vgk_error *error) {
    if (!survey->body.pump && !start(survey, error))
        return false;
    survey->goal_bytes *= survey->goal_bytes < MAX_TAPE_BYTES ? 2 : 1;
    struct vgk_changes *waiting = &survey->waiting;
    while (survey->tape.size < survey->goal_bytes && !vgk_survey_has_ended(survey)) {
        if (!waiting->count) {
            if (!vgk_body_next(&survey->body, waiting, error))
                return false;
            continue;
        }
        waiting->count--;
        if (!note(survey, *waiting->at++, error))
            return false;
    }
    if (vgk_survey_has_ended(survey))
        survey->time = survey->body.time;
    return true;
}

bool vgk_survey_has_ended(const struct vgk_survey *survey) {
    return survey->body.ended && !survey->waiting.count;
}

bool vgk_survey_is_full(const struct vgk_survey *survey) {
    return survey->tape.size >= MAX_TAPE_BYTES;
}

bool vgk_survey_restart(struct vgk_survey *survey, struct vgk_error *error) {
    survey->tape.size = survey->tape.last_time = 0;
    survey->restarted = true;
    for (int slot = 0; slot < survey->watch.count; slot++) {
        const struct vgk_channel *channel = &survey->channels[slot];
        struct vgk_change change = {survey->time, channel->value & channel->taped,
                                    channel->unknown & channel->taped, slot};
        if (channel->taped && !vgk_tape_add(&survey->tape, &change, error))
            return false;
    }
    return true;
}

struct vgk_rhythm vgk_survey_rhythm(const struct vgk_survey *survey, struct vgk_bit bit) {
    int slot = vgk_survey_slot(survey, bit);
    struct vgk_rhythm rhythm = {};
    if (slot != VGK_NO_SLOT && (size_t)bit.position < survey->channels[slot].rhythm_count)
        rhythm = survey->channels[slot].rhythms[bit.position];
    vgk_rhythm_set(&rhythm, VGK_NO_TIME, VGK_LEVEL_UNKNOWN, survey->slack_ticks);
    return rhythm;
}

static bool feed_rest(struct vgk_survey *survey, struct vgk_wiring *wiring,
                      struct vgk_error *error) {
    for (int slot = 0; slot < survey->watch.count; slot++)
        survey->watch.dropped[slot] = !vgk_wiring_uses(wiring, slot);
    vgk_pump_narrow(survey->body.pump, &survey->watch);
    if (!vgk_tape_play(&survey->tape, wiring, error))
        return false;
    free(survey->tape.bytes);
    survey->tape = (struct vgk_tape){};
    while (vgk_wiring_feed(wiring, survey->waiting, error)) {
        if (survey->body.ended)
            return vgk_wiring_finish(wiring, survey->body.time, error);
        if (!vgk_body_next(&survey->body, &survey->waiting, error))
            break;
    }
    return false;
}

bool vgk_survey_deliver(struct vgk_survey *survey, const struct vgk_pinout *pinout,
                        vgk_pins_sink *sink, void *user, struct vgk_error *error) {
    struct vgk_wiring *wiring =
        vgk_wiring_new(survey->source, &survey->watch, pinout, sink, user, error);
    bool delivered = wiring && feed_rest(survey, wiring, error);
    free(wiring);
    return delivered;
}

void vgk_survey_release(struct vgk_survey *survey) {
    vgk_pump_free(survey->body.pump);
    for (int slot = 0; slot < survey->watch.count; slot++)
        free(survey->channels[slot].rhythms);
    free(survey->tape.bytes);
}
