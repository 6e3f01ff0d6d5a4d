/* Finds the video pins and the clocks among a Verilog scope's signals. */
#ifndef VGAKIT_TOOLS_VPI_SCOPE_H
#define VGAKIT_TOOLS_VPI_SCOPE_H

#include <vgakit/pinout.h>
#include <vpi_user.h>

struct scope {
    struct vgk_signal *signals;
    vpiHandle *handles; /* one for each signal */
    size_t count, capacity;
    struct vgk_pinout pinout;
    vpiHandle clock; /* or nullptr */
};

/* Tries the module's own outputs first, then those of its instances, then every signal below it.
 * The scope starts zeroed, and is freed after a failure too. */
bool scope_choose(struct scope *scope, vpiHandle module, const struct vgk_pin_names *request,
                  struct vgk_error *error);
void scope_free(struct scope *scope);

#endif
