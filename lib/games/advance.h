/* How every model advances. It states what one clock edge does, how many edges from now on would
 * only count, and how to count that many at once. */
#ifndef VGAKIT_GAMES_ADVANCE_H
#define VGAKIT_GAMES_ADVANCE_H

#include <stdint.h>

#define VGK_FOREVER UINT64_MAX

static inline uint64_t vgk_sooner(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

/* The last edge always goes through `tick`, so `skip` may leave stale what every tick sets. */
static inline void vgk_advance(void *game, uint64_t clocks, void (*tick)(void *game),
                               uint64_t (*quiet_clocks)(const void *game),
                               void (*skip)(void *game, uint64_t clocks)) {
    for (; clocks > 0; clocks--) {
        uint64_t quiet = clocks > 1 ? vgk_sooner(clocks - 1, quiet_clocks(game)) : 0;
        if (quiet > 0)
            skip(game, quiet);
        clocks -= quiet;
        tick(game);
    }
}

#endif
