/* A linear-feedback shift register. It shifts left, and the new bit 0 is the XOR of the tap bits.
 * Part of vgakit-core.
 *
 *     struct vgk_lfsr noise = {.state = 0xACE1, .taps = VGK_LFSR16_TAPS, .bits = 16}; */
#ifndef VGAKIT_LFSR_H
#define VGAKIT_LFSR_H

#include <stdint.h>
#include <vgakit/export.h>

VGK_BEGIN_DECLS

/* Bits 15, 13, 12 and 10, which run through all 65,535 states but zero. */
#define VGK_LFSR16_TAPS 0xB400u

struct vgk_lfsr {
    uint32_t state;
    uint32_t taps; /* a set bit for each tap */
    uint32_t bits; /* the width, which the state and the taps must fit: 1 to 32, and 0 means 32 */
};

static inline void vgk_lfsr_step(struct vgk_lfsr *lfsr) {
    uint32_t tapped = lfsr->state & lfsr->taps;
    tapped ^= tapped >> 16;
    tapped ^= tapped >> 8;
    tapped ^= tapped >> 4;
    uint32_t parity = 0x6996u >> (tapped & 15) & 1;
    lfsr->state = (lfsr->state << 1 | parity) & UINT32_MAX >> (32 - lfsr->bits) % 32;
}

/* The same as this many steps, in a time that grows with their logarithm. */
VGK_API void vgk_lfsr_jump(struct vgk_lfsr *lfsr, uint64_t steps);

VGK_END_DECLS

#endif
