#include "rom/reader.h"
#include <ctype.h>
#include <stdarg.h>
#include <string.h>

/* Decimal takes time by the square of its length. */
constexpr int MAX_DECIMAL_DIGITS = 310;
constexpr int MAX_SHOWN_BYTES = 40;

#define DIGIT(c) [c] = (VGK_CLASS_DIGIT + (c) - '0')
#define LETTER(c) [c] = (VGK_CLASS_DIGIT + 10 + ((c) | 0x20) - 'a')

// clang-format off
const uint8_t vgk_byte_classes[256] = {
    DIGIT('0'), DIGIT('1'), DIGIT('2'), DIGIT('3'), DIGIT('4'),
    DIGIT('5'), DIGIT('6'), DIGIT('7'), DIGIT('8'), DIGIT('9'),
    LETTER('a'), LETTER('b'), LETTER('c'), LETTER('d'), LETTER('e'), LETTER('f'),
    LETTER('A'), LETTER('B'), LETTER('C'), LETTER('D'), LETTER('E'), LETTER('F'),
    ['x'] = VGK_CLASS_UNKNOWN, ['X'] = VGK_CLASS_UNKNOWN, ['?'] = VGK_CLASS_UNKNOWN,
    ['z'] = VGK_CLASS_UNKNOWN, ['Z'] = VGK_CLASS_UNKNOWN,
    ['_'] = VGK_CLASS_UNDERSCORE,
    [' '] = VGK_CLASS_SPACE, ['\t'] = VGK_CLASS_SPACE, ['\n'] = VGK_CLASS_SPACE,
    ['\r'] = VGK_CLASS_SPACE, ['\f'] = VGK_CLASS_SPACE, ['\v'] = VGK_CLASS_SPACE,
    ['\x1a'] = VGK_CLASS_SPACE, /* ends files from DOS */
};
// clang-format on

static bool add_place(const struct vgk_reader *reader, const char *place) {
    size_t line = 1;
    if (place == reader->text.end && place > reader->text.start)
        place--;
    for (const char *at = reader->text.start; at < place; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return vgk_fail_at(reader->error, "%s:%zu", reader->path, line);
}

bool vgk_reader_fail(const struct vgk_reader *reader, const char *place, const char *hint,
                     const char *format, ...) {
    char cause[256];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    vgk_fail(reader->error, "%s", cause);
    vgk_hint(reader->error, "%s", hint);
    return add_place(reader, place);
}

/* The length of the word at a place, as far as a message shows it. */
static int shown_size(const struct vgk_reader *reader, const char *place) {
    int size = 0;
    while (size < MAX_SHOWN_BYTES && place + size < reader->text.end && place[size] > ' ' &&
           place[size] <= '~' && (size == 0 || !strchr(",;:", place[size])))
        size++;
    return size;
}

bool vgk_reader_expected(const struct vgk_reader *reader, const char *what, const char *hint) {
    const char *at = reader->at;
    int size = shown_size(reader, at), next = vgk_reader_peek(reader);
    if (size)
        return vgk_reader_fail(reader, at, hint, "expected %s, found '%.*s'", what, size, at);
    if (next < 0 || vgk_byte_classes[next] == VGK_CLASS_SPACE)
        return vgk_reader_fail(reader, at, hint, "expected %s, found the end of the %s", what,
                               next < 0 ? "file" : "line");
    return vgk_reader_fail(reader, at, hint, "expected %s, found the byte 0x%02x", what,
                           (unsigned)next);
}

void vgk_reader_skip_line(struct vgk_reader *reader) {
    const char *at = reader->at;
    while (at < reader->text.end && *at != '\n' && *at != '\r')
        at++;
    reader->at = at;
}

struct vgk_span vgk_reader_name(struct vgk_reader *reader) {
    const char *start = reader->at;
    while (reader->at < reader->text.end &&
           (isalnum((unsigned char)*reader->at) || *reader->at == '_'))
        reader->at++;
    return (struct vgk_span){start, reader->at};
}

bool vgk_reader_bad_number(struct vgk_reader *reader, const struct vgk_number *number) {
    reader->at = number->start;
    return vgk_reader_expected(reader,
                               number->radix == 2    ? "a binary number"
                               : number->radix == 8  ? "an octal number"
                               : number->radix == 10 ? "a decimal number"
                                                     : "a hex number",
                               "correct the line, or make it a comment");
}

static size_t significant_digits(const struct vgk_number *number) {
    size_t digits = number->digits;
    for (const char *at = number->start; at < number->end && (*at == '0' || *at == '_'); at++)
        digits -= *at == '0';
    return digits;
}

bool vgk_reader_count(struct vgk_reader *reader, unsigned radix, const char *what, uint64_t limit,
                      uint64_t *count) {
    struct vgk_number number;
    if (!vgk_reader_number(reader, radix, &number))
        return false;
    if (number.has_unknown || number.negative)
        return vgk_reader_bad_number(reader, &number);
    size_t safe_digits = radix == 2 ? 64 : 16;
    *count = number.value;
    if (*count <= limit &&
        (number.digits <= safe_digits || significant_digits(&number) <= safe_digits))
        return true;
    return vgk_reader_fail(reader, number.start, "correct the number, or split the memory",
                           "the %s %.*s is past the limit of %llu", what,
                           shown_size(reader, number.start), number.start,
                           (unsigned long long)limit);
}

/* These two fill zeroed bytes, low byte first, and are false where the number overflows them. */
static bool convert_decimal(const struct vgk_number *number, uint8_t *bytes, size_t size) {
    size_t used = 0;
    for (const char *at = number->start; at < number->end; at++) {
        unsigned carry = vgk_byte_classes[(unsigned char)*at] & 15;
        for (size_t i = 0; *at != '_' && (i < used || carry); i++) {
            if (i == size)
                return false;
            carry += bytes[i] * 10u;
            bytes[i] = (uint8_t)carry;
            carry >>= 8;
            used = i + 1 > used ? i + 1 : used;
        }
    }
    return true;
}

static bool convert_bits(const struct vgk_number *number, uint8_t *bytes, size_t size) {
    unsigned digit_bits = (unsigned)vgk_bit_length(number->radix - 1), held = 0, held_bits = 0;
    size_t filled = 0;
    for (const char *at = number->end; at > number->start || held_bits > 0;) {
        if (at > number->start && *--at != '_') {
            held |= (vgk_byte_classes[(unsigned char)*at] & 15u) << held_bits;
            held_bits += digit_bits;
        }
        if (held_bits < 8 && at > number->start)
            continue;
        if (filled < size)
            bytes[filled++] = (uint8_t)held;
        else if (held & 255)
            return false;
        held >>= 8;
        held_bits -= held_bits < 8 ? held_bits : 8;
    }
    return true;
}

static int64_t bit_length(const uint8_t *bytes, size_t size) {
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size ? 8 * (int64_t)(size - 1) + vgk_bit_length(bytes[size - 1]) : 0;
}

/* Two's complement in `width` bits, for a magnitude that fits them. False where the result has no
 * sign bit, and is not 0. */
static bool negate(uint8_t *bytes, int64_t width) {
    size_t size = (size_t)(width + 7) / 8;
    unsigned carry = 1;
    for (size_t i = 0; i < size; i++, carry >>= 8) {
        carry += (uint8_t)~bytes[i];
        bytes[i] = (uint8_t)carry;
    }
    bytes[size - 1] &= (uint8_t)(0xFF >> (8 * size - (size_t)width));
    int64_t length = bit_length(bytes, size);
    return length == 0 || length == width;
}

static bool refuse_wide(const struct vgk_reader *reader, const struct vgk_number *number,
                        int64_t width) {
    const char *start = number->start - number->negative;
    return vgk_reader_fail(reader, start,
                           "check the width and the radix, which --width and --input-radix give",
                           "the word %.*s does not fit in %lld bits", shown_size(reader, start),
                           start, (long long)width);
}

static bool measure(struct vgk_reader *reader, uint64_t address, const struct vgk_number *number) {
    int64_t bits = (int64_t)number->digits * vgk_bit_length(number->radix - 1);
    if (address >= VGK_WORDS_MAX_DEPTH)
        return vgk_reader_fail(reader, number->start, "split the memory",
                               "the memory is past the limit of %zu words", VGK_WORDS_MAX_DEPTH);
    if (number->negative && !reader->own_width && !reader->desc.width)
        return vgk_reader_fail(reader, number->start, "give --width BITS",
                               "a negative word needs a width, and the file gives none");
    if (number->radix == 10 ? number->digits > MAX_DECIMAL_DIGITS
                            : number->digits > VGK_WORDS_MAX_WIDTH)
        return vgk_reader_fail(reader, number->start, "put a space or a new line between words",
                               "a word of %zu digits is past the size limit", number->digits);
    if (number->radix == 10) {
        uint8_t bytes[MAX_DECIMAL_DIGITS / 2] = {};
        convert_decimal(number, bytes, sizeof bytes);
        bits = bit_length(bytes, sizeof bytes);
    }
    reader->longest_bits = bits > reader->longest_bits ? bits : reader->longest_bits;
    reader->depth = address >= reader->depth ? address + 1 : reader->depth;
    return true;
}

bool vgk_reader_put_any(struct vgk_reader *reader, uint64_t address,
                        const struct vgk_number *number) {
    const struct vgk_words *words = reader->words;
    if (!words)
        return measure(reader, address, number);
    int64_t width = number->negative && reader->own_width ? reader->own_width : words->width;
    size_t stride = vgk_words_stride(words), size = (size_t)(width + 7) / 8;
    uint8_t bytes[VGK_WORDS_MAX_WIDTH / 8];
    memset(bytes, 0, size > stride ? size : stride);
    bool fits = number->radix == 10 ? convert_decimal(number, bytes, size)
                                    : convert_bits(number, bytes, size);
    if (!fits || bit_length(bytes, size) > width || (number->negative && !negate(bytes, width)))
        return refuse_wide(reader, number, width);
    if (bit_length(bytes, size) > words->width)
        return refuse_wide(reader, number, words->width);
    memcpy(vgk_words_at(words, (size_t)address), bytes, stride);
    reader->states[address] = number->has_unknown ? VGK_WORD_UNKNOWN : VGK_WORD_GIVEN;
    return true;
}
