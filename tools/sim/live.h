/* Plays a running design in a window, no faster than its own time. */
#ifndef VGAKIT_TOOLS_LIVE_H
#define VGAKIT_TOOLS_LIVE_H

#include "keys.h"

/* Returns once the window is closed or the run ends. */
bool live_play(const struct cli_args *args, struct vgk_sim *sim, struct vgk_monitor *monitor,
               struct vgk_error *error);

#endif
