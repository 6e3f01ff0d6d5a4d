/* A step is a linear map, and a root of the register's characteristic polynomial P. So N steps
 * equal the polynomial x^N mod P of that map: a sum of the next few states. */
#include <vgakit/lfsr.h>

/* Below this, single steps are quicker. */
#define MIN_JUMP 64

/* Polynomials over GF(2), a bit a coefficient, modulo x^bits + low_terms. */
struct ring {
    uint32_t low_terms, bits, mask;
};

static uint32_t all_or_none(uint32_t bit) {
    return 0u - (bit & 1);
}

static uint32_t times_x(struct ring ring, uint32_t value) {
    uint32_t shifted = value << 1 & ring.mask;
    return shifted ^ (ring.low_terms & all_or_none(value >> (ring.bits - 1)));
}

static uint32_t square(struct ring ring, uint32_t value) {
    uint32_t product = 0;
    for (uint32_t bit = ring.bits; bit-- > 0;)
        product = times_x(ring, product) ^ (value & all_or_none(value >> bit));
    return product;
}

static uint32_t power_of_x(struct ring ring, uint64_t exponent) {
    uint64_t top = 1;
    while (top <= exponent / 2)
        top *= 2;
    uint32_t power = 1;
    for (; top; top /= 2) {
        if (power != 1)
            power = square(ring, power);
        if (exponent & top)
            power = times_x(ring, power);
    }
    return power;
}

void vgk_lfsr_jump(struct vgk_lfsr *lfsr, uint64_t steps) {
    if (steps < MIN_JUMP) {
        for (; steps > 0; steps--)
            vgk_lfsr_step(lfsr);
        return;
    }
    struct ring ring = {.bits = lfsr->bits ? lfsr->bits : 32};
    for (uint32_t tap = 0; tap < ring.bits; tap++) {
        ring.low_terms = ring.low_terms << 1 | (lfsr->taps >> tap & 1);
        ring.mask = ring.mask << 1 | 1;
    }
    uint32_t sum = 0;
    for (uint32_t terms = power_of_x(ring, steps); terms; terms >>= 1) {
        sum ^= lfsr->state & all_or_none(terms);
        vgk_lfsr_step(lfsr);
    }
    lfsr->state = sum;
}
