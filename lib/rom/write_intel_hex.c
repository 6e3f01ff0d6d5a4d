#include "rom/write_intel_hex.h"
#include <string.h>

enum { CHUNK_BYTES = 65536, MAX_RECORD_BYTES = 255, RECORD_WORDS = 0x10000 };
enum { DATA = 0, SEGMENT = 2, LINEAR = 4 };

/* clang-format off */
#define ROW(high) \
    high "0" high "1" high "2" high "3" high "4" high "5" high "6" high "7" \
    high "8" high "9" high "A" high "B" high "C" high "D" high "E" high "F"
static const char digit_pairs[] =
    ROW("0") ROW("1") ROW("2") ROW("3") ROW("4") ROW("5") ROW("6") ROW("7")
    ROW("8") ROW("9") ROW("A") ROW("B") ROW("C") ROW("D") ROW("E") ROW("F");
/* clang-format on */

static inline char *put_byte(char *at, size_t value, size_t *sum) {
    memcpy(at, digit_pairs + 2 * (value & 255), 2);
    *sum += value;
    return at + 2;
}

/* The bytes are given low byte first. */
static inline char *put_record(char *at, size_t type, size_t address, const uint8_t *bytes,
                               size_t size) {
    size_t sum = 0;
    *at++ = ':';
    at = put_byte(at, size, &sum);
    at = put_byte(at, address >> 8, &sum);
    at = put_byte(at, address, &sum);
    at = put_byte(at, type, &sum);
    while (size-- > 0)
        at = put_byte(at, bytes[size], &sum);
    at = put_byte(at, -sum, &sum);
    *at++ = '\n';
    return at;
}

/* Segment records, which Quartus documents, reach 1 Mi words. Deeper memories get linear ones. */
static char *put_base_record(char *at, size_t address, size_t depth) {
    bool linear = depth > 16 * (size_t)RECORD_WORDS;
    size_t base = address >> (linear ? 16 : 4);
    return put_record(at, linear ? LINEAR : SEGMENT, 0,
                      (uint8_t[]){(uint8_t)base, (uint8_t)(base >> 8)}, 2);
}

bool vgk_write_intel_hex(FILE *file, const struct vgk_words *words, struct vgk_error *error) {
    size_t stride = vgk_words_stride(words), depth = words->depth;
    if (stride > MAX_RECORD_BYTES) {
        vgk_fail(error, "an Intel HEX record holds %d bits, and the words have %d",
                 8 * MAX_RECORD_BYTES, words->width);
        return vgk_hint(error, "write a .mif file");
    }
    char chunk[CHUNK_BYTES + 4 * MAX_RECORD_BYTES], *at = chunk;
    const uint8_t *word = words->bytes;
    for (size_t address = 0; address < depth; address++, word += stride) {
        if (address > 0 && address % RECORD_WORDS == 0)
            at = put_base_record(at, address, depth);
        at = put_record(at, DATA, address, word, stride);
        if (at - chunk >= CHUNK_BYTES || address + 1 == depth) {
            fwrite(chunk, 1, (size_t)(at - chunk), file);
            at = chunk;
        }
    }
    fputs(":00000001FF\n", file);
    return true;
}
