/* The user's names for pins, resolved to bits. */
#ifndef VGAKIT_WAVE_REQUEST_H
#define VGAKIT_WAVE_REQUEST_H

#include "wave/bits.h"

/* The parts that are settled. A part that is given with no bits is not wanted. */
struct vgk_wishes {
    struct vgk_pinout pinout;
    bool given[VGK_PART_COUNT];
};

bool vgk_request_bit(struct vgk_signal_list signals, const char *text, struct vgk_bit *bit,
                     struct vgk_error *error);
bool vgk_request_resolve(struct vgk_signal_list signals, const struct vgk_pin_names *request,
                         struct vgk_wishes *wishes, struct vgk_error *error);

#endif
