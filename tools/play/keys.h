/* Which key does what in each system. */
#ifndef VGAKIT_TOOLS_PLAY_KEYS_H
#define VGAKIT_TOOLS_PLAY_KEYS_H

#include <vgakit/system.h>

/* Lines for the user. */
const char *keys_help(enum vgk_system_id id);

/* Sets the event's input and value. False where this change of a key does nothing. */
bool keys_translate(const struct vgk_system *system, const char *key, bool pressed,
                    struct vgk_script_event *event);

#endif
