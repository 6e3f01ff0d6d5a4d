/* Any text is read as GHDL's netlist, and each gate that is kept drives a wire. */
#include "sim/netlist.h"
#include "support/fuzz.h"
#include <stdlib.h>

struct job {
    struct arena arena;
    const char *text;
    size_t size;
};

static void read_netlist(void *argument) {
    struct job *job = argument;
    struct netlist netlist =
        vgk_netlist_read(&job->arena, vgk_arena_copy(&job->arena, job->text, job->size));
    EACH (module, netlist.modules) {
        EACH (gate, module->gates) {
            if (!(*gate)->outputs.count || (*gate)->outputs.items[0].wire->width < 0)
                abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct job job = {.text = (const char *)data, .size = size};
    struct vgk_error error = {};
    if (!vgk_arena_guard(&job.arena, read_netlist, &job, &error) && !error.message[0])
        abort();
    vgk_arena_free(&job.arena);
    return 0;
}
