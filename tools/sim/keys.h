/* Which key of the keyboard works which input of the design. */
#ifndef VGAKIT_TOOLS_KEYS_H
#define VGAKIT_TOOLS_KEYS_H

#include "cli.h"
#include <vgakit/sim.h>

struct key {
    char name[24]; /* SDL's */
    size_t input;
    int position;
    bool on; /* away from its rest level */
};

struct keys {
    struct key at[128];
    size_t count;
};

/* Takes each --key KEY=INPUT, and gives free keys to the other buttons, switches and the reset. */
bool keys_assign(struct keys *keys, const struct cli_args *args, const struct vgk_sim_facts *facts,
                 struct vgk_error *error);
void keys_print(const struct keys *keys, const struct vgk_sim_facts *facts);

/* A button is held with its key, and a switch turns over with each press. */
bool keys_press(struct keys *keys, struct vgk_sim *sim, const char *name, bool pressed,
                struct vgk_error *error);

#endif
