/* The watched changes of a source, in order, each with its time from the file's start. */
#ifndef VGAKIT_WAVE_BODY_H
#define VGAKIT_WAVE_BODY_H

#include "wave/pump.h"

struct vgk_changes {
    const struct vgk_change *at;
    size_t count;
};

/* Start with the source and its pump, and the rest zeroed. */
struct vgk_body {
    const struct vgk_source *source;
    struct vgk_pump *pump;
    uint64_t time; /* the latest that the file has given */
    uint64_t lines;
    bool started, ended, cut_off, has_paused;
};

/* The next changes, which may be none. They are valid until the next call. Not once it has ended.
 */
bool vgk_body_next(struct vgk_body *body, struct vgk_changes *changes, struct vgk_error *error);

#endif
