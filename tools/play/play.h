/* The parts of `vgakit play`. */
#ifndef VGAKIT_TOOLS_PLAY_H
#define VGAKIT_TOOLS_PLAY_H

#include "cli.h"
#include <vgakit/playback.h>

/* Plays in a window until the user closes it, and sets until_ps to that moment. The keys that were
 * pressed join the playback's script, so that the run can be played again for saving. */
bool play_live(struct vgk_playback *playback, struct vgk_script *script, struct vgk_error *error);

/* nullptr for lack of memory. */
json_t *play_state_json(const struct vgk_player *player);

#endif
