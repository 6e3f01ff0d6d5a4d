/* Two flip-flops in a row, and a third that finds edges, for up to 32 inputs, a bit each. It starts
 * zeroed. A change that one tick samples shows after the next, and is an edge until the tick after
 * that. Metastability is not modeled. Part of vgakit-core. */
#ifndef VGAKIT_SYNCHRONIZER_H
#define VGAKIT_SYNCHRONIZER_H

#include <stdbool.h>
#include <stdint.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

struct vgk_synchronizer {
    uint32_t sampled;
    uint32_t level; /* the output */
    uint32_t previous;
};

static inline void vgk_synchronizer_tick(struct vgk_synchronizer *lines, uint32_t inputs) {
    lines->previous = lines->level;
    lines->level = lines->sampled;
    lines->sampled = inputs;
}

static inline uint32_t vgk_synchronizer_changed(const struct vgk_synchronizer *lines) {
    return lines->level ^ lines->previous;
}

static inline uint32_t vgk_synchronizer_rose(const struct vgk_synchronizer *lines) {
    return lines->level & ~lines->previous;
}

static inline uint32_t vgk_synchronizer_fell(const struct vgk_synchronizer *lines) {
    return ~lines->level & lines->previous;
}

/* True where more ticks with these inputs change nothing. */
static inline bool vgk_synchronizer_settled(const struct vgk_synchronizer *lines, uint32_t inputs) {
    return lines->sampled == inputs && lines->level == inputs && lines->previous == inputs;
}

VGK_END_DECLS

#endif
