/* A script is either refused with a message and a hint, or is in order and in range. */
#include "support/fuzz.h"
#include <stdlib.h>
#include <vgakit/script.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct vgk_script_input inputs[] = {
        {"sw5", 0, 1}, {"time", 1, 255}, {"bus", 0, UINT64_MAX}, {"BUS", 0, 15}};
    struct vgk_script script;
    struct vgk_error error;
    if (!vgk_script_parse("fuzz", (const char *)data, size, inputs, VGK_COUNT(inputs), &script,
                          &error)) {
        if (!error.message[0] || !error.hint[0] || script.count > 0)
            abort();
        return 0;
    }
    for (size_t i = 0; i < script.count; i++) {
        const struct vgk_script_event *event = &script.events[i];
        if (event->input >= VGK_COUNT(inputs) || event->value < inputs[event->input].min ||
            event->value > inputs[event->input].max || (i && event->time_ps < event[-1].time_ps))
            abort();
    }
    vgk_script_free(&script);
    return 0;
}
