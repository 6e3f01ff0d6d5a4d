/* Quick access to the bytes of words, for loops over all of them. */
#ifndef VGAKIT_ROM_BYTES_H
#define VGAKIT_ROM_BYTES_H

#include <vgakit/words.h>

/* Room after the last word, so that 64 bits can be read or written at any byte of any word. */
constexpr int VGK_WORDS_SLACK_BYTES = 8;

static inline uint64_t vgk_low_bits(int count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline int vgk_bit_length(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* Compilers make one instruction of each of these two. */
static inline uint64_t vgk_load_64(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

static inline void vgk_store_32(uint8_t *at, uint32_t value) {
    at[0] = (uint8_t)value;
    at[1] = (uint8_t)(value >> 8);
    at[2] = (uint8_t)(value >> 16);
    at[3] = (uint8_t)(value >> 24);
}

static inline void vgk_store_word(uint8_t *at, size_t stride, uint64_t value) {
    for (size_t i = 0; i < stride; i++, value >>= 8)
        at[i] = (uint8_t)value;
}

/* Up to 32 bits from anywhere in a word. */
static inline uint32_t vgk_load_field(const uint8_t *word, int low_bit, int bits) {
    return (uint32_t)(vgk_load_64(word + low_bit / 8) >> low_bit % 8 & vgk_low_bits(bits));
}

#endif
