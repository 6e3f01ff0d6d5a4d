/* What the readers of text formats share. A reader goes over its text twice: first to check and
 * measure it with nothing allocated, and then to fill the words. */
#ifndef VGAKIT_ROM_READER_H
#define VGAKIT_ROM_READER_H

#include "base/text.h"
#include "rom/bytes.h"
#include <string.h>
#include <vgakit/memory_file.h>

struct vgk_reader {
    const char *path;
    struct vgk_span text;
    const char *at;
    struct vgk_memory_desc desc;
    struct vgk_error *error;
    /* What the first pass finds. */
    uint64_t depth;
    int64_t own_width; /* the file's, or 0 */
    int64_t longest_bits;
    unsigned radix;      /* of bare words */
    size_t prefix_bytes; /* 2 where every bare word opens with "0x" */
    size_t word_bytes;   /* in Intel HEX */
    /* nullptr in the first pass. */
    struct vgk_words *words;
    uint8_t *states; /* an enum vgk_word_state for each word */
};

enum vgk_word_state { VGK_WORD_HOLE, VGK_WORD_GIVEN, VGK_WORD_UNKNOWN };

/* A run of digits and underscores. */
struct vgk_number {
    const char *start, *end;
    size_t digits;
    uint64_t value; /* its low 64 bits, without the sign */
    unsigned radix;
    bool negative, has_unknown, above_one;
};

bool vgk_read_readmem(struct vgk_reader *reader);
bool vgk_read_mi(struct vgk_reader *reader);
bool vgk_read_coe(struct vgk_reader *reader);
bool vgk_read_mif(struct vgk_reader *reader);
bool vgk_read_intel_hex(struct vgk_reader *reader);

/* These fail with the line of the place, and take a hint. */
bool vgk_reader_fail(const struct vgk_reader *reader, const char *place, const char *hint,
                     const char *format, ...) VGK_PRINTF(4, 5);
bool vgk_reader_expected(const struct vgk_reader *reader, const char *what, const char *hint);

void vgk_reader_skip_line(struct vgk_reader *reader);

/* Takes a run of letters, digits and underscores, which may be empty. */
struct vgk_span vgk_reader_name(struct vgk_reader *reader);

/* Takes a depth, a width or an address, up to a limit. */
bool vgk_reader_count(struct vgk_reader *reader, unsigned radix, const char *what, uint64_t limit,
                      uint64_t *count);

/* The rare cases of the two functions below. */
bool vgk_reader_bad_number(struct vgk_reader *reader, const struct vgk_number *number);
bool vgk_reader_put_any(struct vgk_reader *reader, uint64_t address,
                        const struct vgk_number *number);

/* A byte's class: a digit's value plus VGK_CLASS_DIGIT, or one of the others. */
enum {
    VGK_CLASS_OTHER = 0,
    VGK_CLASS_SPACE = 1,
    VGK_CLASS_DIGIT = 16,
    VGK_CLASS_UNKNOWN = 32,
    VGK_CLASS_UNDERSCORE = 64,
};
extern const uint8_t vgk_byte_classes[256];

/* The next byte, or -1 at the end. */
static inline int vgk_reader_peek(const struct vgk_reader *reader) {
    return reader->at < reader->text.end ? (unsigned char)*reader->at : -1;
}

static inline bool vgk_reader_take(struct vgk_reader *reader, char wanted) {
    bool found = vgk_reader_peek(reader) == wanted;
    reader->at += found;
    return found;
}

/* Skips any of these characters. */
static inline void vgk_reader_skip_any(struct vgk_reader *reader, const char *characters) {
    while (vgk_reader_peek(reader) > 0 && strchr(characters, *reader->at))
        reader->at++;
}

static inline bool vgk_reader_sees(const struct vgk_reader *reader, char first, char second) {
    return reader->text.end - reader->at >= 2 && reader->at[0] == first && reader->at[1] == second;
}

static inline void vgk_reader_skip_space(struct vgk_reader *reader) {
    const char *at = reader->at;
    while (at < reader->text.end && vgk_byte_classes[(unsigned char)*at] == VGK_CLASS_SPACE)
        at++;
    reader->at = at;
}

static inline bool vgk_reader_number(struct vgk_reader *reader, unsigned radix,
                                     struct vgk_number *number) {
    bool negative = radix == 10 && vgk_reader_take(reader, '-');
    const char *start = reader->at, *at = start;
    uint64_t value = 0;
    unsigned classes = 0, highest = 0;
    size_t underscores = 0;
    for (; at < reader->text.end; at++) {
        unsigned kind = vgk_byte_classes[(unsigned char)*at], digit = kind & 15;
        if (kind < VGK_CLASS_DIGIT)
            break;
        if (kind == VGK_CLASS_UNDERSCORE) {
            underscores++;
            continue;
        }
        classes |= kind;
        highest = digit > highest ? digit : highest;
        value = value * radix + digit;
    }
    size_t digits = (size_t)(at - start) - underscores;
    *number = (struct vgk_number){
        start, at, digits, value, radix, negative, classes & VGK_CLASS_UNKNOWN, highest > 1};
    reader->at = at;
    bool runs_on = at < reader->text.end && (unsigned)((*at | 0x20) - 'a') < 26;
    return (digits && highest < radix && !runs_on) || vgk_reader_bad_number(reader, number);
}

/* Measures a word in the first pass, and stores it in the second. */
static inline bool vgk_reader_put(struct vgk_reader *reader, uint64_t address,
                                  const struct vgk_number *number) {
    int64_t bits = (int64_t)number->digits * (number->radix == 2 ? 1 : number->radix == 8 ? 3 : 4);
    if (bits > 64 || number->negative || address >= VGK_WORDS_MAX_DEPTH)
        return vgk_reader_put_any(reader, address, number);
    struct vgk_words *words = reader->words;
    if (!words) {
        bits = number->radix == 10 ? vgk_bit_length(number->value | 1) : bits;
        reader->longest_bits = bits > reader->longest_bits ? bits : reader->longest_bits;
        reader->depth = address >= reader->depth ? address + 1 : reader->depth;
        return true;
    }
    if (number->value > vgk_low_bits(words->width))
        return vgk_reader_put_any(reader, address, number);
    vgk_store_word(vgk_words_at(words, (size_t)address), vgk_words_stride(words), number->value);
    reader->states[address] = number->has_unknown ? VGK_WORD_UNKNOWN : VGK_WORD_GIVEN;
    return true;
}

#endif
