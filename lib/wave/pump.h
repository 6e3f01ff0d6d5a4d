/* Cuts a source's body into blocks, parses them on several threads, and hands them over in order.
 * It holds a few blocks, however long the body is. */
#ifndef VGAKIT_WAVE_PUMP_H
#define VGAKIT_WAVE_PUMP_H

#include "wave/source.h"

struct vgk_pump;

struct vgk_pump *vgk_pump_new(const struct vgk_source *source, const struct vgk_watch *watch,
                              struct vgk_error *error);
void vgk_pump_free(struct vgk_pump *pump);

/* Takes a watch with more slots dropped. Blocks that are under way still have their changes. */
void vgk_pump_narrow(struct vgk_pump *pump, const struct vgk_watch *watch);

struct vgk_parsed {
    struct vgk_block *block; /* valid until the next call */
    bool failed;             /* with the block's error, after the changes that it has */
    bool is_last;
    bool is_fragment; /* a last line without its end, or part of a sample */
};

/* The next block. Where the one before ended in a comment, it is parsed as starting in one. */
struct vgk_parsed vgk_pump_next(struct vgk_pump *pump);

#endif
