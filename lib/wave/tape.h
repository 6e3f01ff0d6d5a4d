/* The changes that were read while the signals were being chosen, packed to a few bytes each. It is
 * the evidence for that choice, and afterward the start of the run, which a pipe cannot repeat. */
#ifndef VGAKIT_WAVE_TAPE_H
#define VGAKIT_WAVE_TAPE_H

#include "wave/wiring.h"

/* Start with it zeroed, and release bytes with free. */
struct vgk_tape {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t last_time;
};

bool vgk_tape_add(struct vgk_tape *tape, const struct vgk_change *change, struct vgk_error *error);

/* Start with {tape}. */
struct vgk_tape_reader {
    const struct vgk_tape *tape;
    size_t offset;
    uint64_t time;
    struct vgk_change batch[256];
};

/* The next changes, or none at the end. */
struct vgk_changes vgk_tape_read(struct vgk_tape_reader *reader);

bool vgk_tape_play(const struct vgk_tape *tape, struct vgk_wiring *wiring, struct vgk_error *error);

#endif
