#include "wave/pause.h"

enum { START_UP_EDGES = 4, BOTH_UNKNOWN = VGK_PIN_HSYNC_UNKNOWN | VGK_PIN_VSYNC_UNKNOWN };

bool vgk_pause_feed(void *pause_address, const struct vgk_pins *changes, size_t count,
                    struct vgk_error *error) {
    struct vgk_pause *pause = pause_address;
    if (pause->ended)
        return true;
    size_t passed = pause->hsync_edges >= START_UP_EDGES && !pause->body->has_paused ? count : 0;
    for (; passed < count; passed++) {
        uint32_t levels = changes[passed].levels;
        if (pause->hsync_edges >= START_UP_EDGES && pause->body->has_paused &&
            (levels & BOTH_UNKNOWN) == BOTH_UNKNOWN)
            break;
        pause->hsync_edges += (levels ^ pause->last.levels) & VGK_PIN_HSYNC;
        pause->last.levels = levels;
    }
    pause->last = passed ? changes[passed - 1] : pause->last;
    if (passed && !pause->sink(pause->user, changes, passed, error))
        return false;
    if (passed == count)
        return true;
    pause->ended = true;
    pause->last.time_ticks = changes[passed].time_ticks;
    return pause->sink(pause->user, &pause->last, 1, error);
}
