/* Chooses the video pins of a waveform by their names and by what they do. */
#ifndef VGAKIT_WAVE_FINDER_H
#define VGAKIT_WAVE_FINDER_H

#include "wave/notes.h"
#include "wave/survey.h"

struct vgk_choice {
    struct vgk_pinout pinout;
    struct vgk_pins_info info;
    const char *clock; /* the input clock's name, or nullptr */
};

/* Runs a new survey as far as the choice needs. The request may be nullptr. */
bool vgk_find_pins(struct vgk_survey *survey, const struct vgk_pin_names *request,
                   struct vgk_choice *choice, struct vgk_notes *notes, struct vgk_error *error);

#endif
