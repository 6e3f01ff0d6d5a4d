/* A faster feed, for a source that has the color of every tick. */
#ifndef VGAKIT_MONITOR_TICKS_H
#define VGAKIT_MONITOR_TICKS_H

#include <vgakit/monitor.h>

/* States at one tick after another, in which only the color changes. */
struct vgk_ticks {
    uint64_t first;         /* later than any state that was fed before */
    uint32_t levels;        /* without VGK_PIN_COLOR_UNKNOWN */
    const uint32_t *colors; /* each within 24 bits */
    size_t count;           /* at least 1 */
};

bool vgk_monitor_feed_ticks(struct vgk_monitor *monitor, const struct vgk_ticks *ticks,
                            struct vgk_error *error);

#endif
