/* $dumpoff writes every signal as unknown, which is no fault of the design. This sink passes a run
 * on to another, and ends it at the first pause that comes after hsync has started. */
#ifndef VGAKIT_WAVE_PAUSE_H
#define VGAKIT_WAVE_PAUSE_H

#include "wave/body.h"

/* Start with the first three, and the rest zeroed. */
struct vgk_pause {
    const struct vgk_body *body;
    vgk_pins_sink *sink;
    void *user;
    struct vgk_pins last;
    uint64_t hsync_edges;
    bool ended;
};

bool vgk_pause_feed(void *pause_address, const struct vgk_pins *changes, size_t count,
                    struct vgk_error *error);

#endif
