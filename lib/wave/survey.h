/* Follows the candidates for the video pins through the start of a file, in bounded memory. */
#ifndef VGAKIT_WAVE_SURVEY_H
#define VGAKIT_WAVE_SURVEY_H

#include "wave/rhythm.h"
#include "wave/tape.h"

enum vgk_interest {
    VGK_TAPED = 1,   /* it may become a pin, so its changes are kept */
    VGK_METERED = 2, /* its rhythm is wanted */
};

struct vgk_channel {
    uint64_t taped, metered;    /* masks of bits */
    struct vgk_rhythm *rhythms; /* by position, up to the highest that is metered */
    size_t rhythm_count;
    uint64_t value, unknown;
};

/* Start with the source, and the rest zeroed. */
struct vgk_survey {
    const struct vgk_source *source;
    struct vgk_watch watch;
    struct vgk_channel channels[VGK_MAX_SLOTS];
    struct vgk_body body;
    struct vgk_changes waiting; /* read, but not yet looked at */
    struct vgk_tape tape;
    size_t goal_bytes;
    uint64_t time, slack_ticks;
    bool restarted;
};

/* Only before the first advance. Past VGK_MAX_SLOTS signals, more are not followed. */
bool vgk_survey_follow(struct vgk_survey *survey, struct vgk_bit bit, unsigned interests,
                       struct vgk_error *error);
bool vgk_survey_follow_parts(struct vgk_survey *survey, const struct vgk_part_bits *parts,
                             size_t count, struct vgk_error *error);
bool vgk_survey_has_taped(const struct vgk_survey *survey, const struct vgk_part_bits *part);

/* Reads on until the tape has doubled, is full, or the file ends. */
bool vgk_survey_advance(struct vgk_survey *survey, struct vgk_error *error);
bool vgk_survey_has_ended(const struct vgk_survey *survey);
bool vgk_survey_is_full(const struct vgk_survey *survey);

/* Makes room by dropping the tape, all but the present values. The rhythms are kept. */
bool vgk_survey_restart(struct vgk_survey *survey, struct vgk_error *error);

/* That of a bit which is not metered shows no edge. */
struct vgk_rhythm vgk_survey_rhythm(const struct vgk_survey *survey, struct vgk_bit bit);

int vgk_survey_slot(const struct vgk_survey *survey, struct vgk_bit bit);

/* Sends the whole run of these pins to the sink: the tape, and then the rest of the file. */
bool vgk_survey_deliver(struct vgk_survey *survey, const struct vgk_pinout *pinout,
                        vgk_pins_sink *sink, void *user, struct vgk_error *error);

void vgk_survey_release(struct vgk_survey *survey);

#endif
