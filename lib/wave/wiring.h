/* Turns the changes of watched signals into states of the video pins. */
#ifndef VGAKIT_WAVE_WIRING_H
#define VGAKIT_WAVE_WIRING_H

#include "wave/body.h"

struct vgk_wiring;

struct vgk_wiring *vgk_wiring_new(const struct vgk_source *source, const struct vgk_watch *watch,
                                  const struct vgk_pinout *pinout, vgk_pins_sink *sink, void *user,
                                  struct vgk_error *error);

bool vgk_wiring_uses(const struct vgk_wiring *wiring, int slot);

/* Takes changes of any slots. The sink gets one state for each time at which a pin changed. */
bool vgk_wiring_feed(struct vgk_wiring *wiring, struct vgk_changes changes,
                     struct vgk_error *error);

/* Sends what is left, and the last state again at the time of the end. Release it with free. */
bool vgk_wiring_finish(struct vgk_wiring *wiring, uint64_t end_time, struct vgk_error *error);

#endif
