/* Numbers as hex and binary digits, eight at a time. */
#ifndef VGAKIT_ROM_DIGITS_H
#define VGAKIT_ROM_DIGITS_H

#include <stdint.h>
#include <string.h>

static inline void vgk_store_high_first(char *at, uint64_t characters) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    characters = __builtin_bswap64(characters);
#endif
    memcpy(at, &characters, sizeof characters);
}

/* A value's eight hex digits, with the first in the top byte. */
static inline uint64_t vgk_hex_digits(uint32_t value) {
    uint64_t spread = ((uint64_t)value << 16 | value) & 0x0000FFFF0000FFFFu;
    spread = (spread << 8 | spread) & 0x00FF00FF00FF00FFu;
    spread = (spread << 4 | spread) & 0x0F0F0F0F0F0F0F0Fu;
    uint64_t letters = (spread + 0x0606060606060606u) >> 4 & 0x0101010101010101u;
    return spread + 0x3030303030303030u + letters * ('a' - '9' - 1);
}

/* These two write the low 1 to 8 digits of a value, and up to 7 bytes past them. */
static inline char *vgk_put_hex(char *at, uint32_t value, int digits) {
    vgk_store_high_first(at, vgk_hex_digits(value << (32 - 4 * digits)));
    return at + digits;
}

static inline char *vgk_put_binary(char *at, unsigned value, int digits) {
    uint64_t copies = (uint8_t)(value << (8 - digits)) * 0x0101010101010101u;
    uint64_t bits = ((copies & 0x8040201008040201u) + 0x7F7F7F7F7F7F7F7Fu) >> 7;
    vgk_store_high_first(at, (bits & 0x0101010101010101u) | 0x3030303030303030u);
    return at + digits;
}

#endif
