#include "wave/vcd.h"

#include "base/text.h"

#include <string.h>

#define DAMAGE_HINT "the dump is damaged here, or something else was printed into it"

/* Eight digits at once, or false where one of the bytes is no digit. */
static bool parse_eight_digits(const char *text, uint64_t *number) {
    const uint64_t each = UINT64_C(0x0101010101010101);
    uint64_t bytes = 0;
    for (int i = 0; i < 8; i++)
        bytes |= (uint64_t)(unsigned char)text[i] << 8 * i;
    bytes ^= '0' * each;
    if ((bytes | (bytes + 6 * each)) & 0xF0 * each)
        return false;
    bytes = (bytes * 10 + (bytes >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    bytes = (bytes * 100 + (bytes >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *number = (bytes * 10000 + (bytes >> 32)) & UINT32_MAX;
    return true;
}

const char *vgk_vcd_parse_time(const char *digits, uint64_t *time) {
    enum { MAX_DIGITS = 19 };
    const char *at = digits;
    uint64_t number = 0;
    if (parse_eight_digits(at, &number))
        at += 8;
    for (; vgk_is_digit(*at); at++)
        number = number * 10 + (uint64_t)(*at - '0');
    const char *first = digits;
    while (at - first > MAX_DIGITS && *first == '0')
        first++;
    if (at == digits || at - first > MAX_DIGITS || number > VGK_MAX_TIME)
        return nullptr;
    if (*at == '.')
        for (at++; vgk_is_digit(*at);)
            at++;
    *time = number;
    return vgk_vcd_is_space(*at) ? at : nullptr;
}

static struct vgk_span word_at(const char *start) {
    struct vgk_span word = {start, start};
    while (!vgk_vcd_is_space(*word.end))
        word.end++;
    return word;
}

/* These take the word or words at `at`, and return their end, or nullptr with the block's error. */

static const char *take_keyword(struct vgk_block *block, const char *at) {
    static const char *const plain[] = {"$end", "$dumpvars", "$dumpall", "$dumpon", "$dumpoff"};
    struct vgk_span word = word_at(at);
    if (vgk_span_is(word, "$var") || vgk_span_is(word, "$enddefinitions")) {
        vgk_block_refuse(block, word, "expected after the header",
                         "the file seems to hold two dumps: judge them one at a time");
        return nullptr;
    }
    block->has_paused |= vgk_span_is(word, "$dumpoff");
    block->ends_in_comment = true;
    for (size_t i = 0; i < VGK_COUNT(plain); i++)
        block->ends_in_comment &= !vgk_span_is(word, plain[i]);
    return word.end;
}

static const char *take_time(struct vgk_block *block, const char *at) {
    const char *end = vgk_vcd_parse_time(at + 1, &block->end_time);
    if (!end)
        vgk_block_refuse(block, word_at(at), "a time below 2^63", DAMAGE_HINT);
    return end;
}

static const char *take_change(struct vgk_block *block, const char *at) {
    struct vgk_span word = word_at(at), digits = {at, at + 1}, identifier = {at + 1, word.end};
    struct vgk_change change = {.time = block->end_time};
    char kind = (char)(*at | ('a' - 'A'));
    bool is_vector = kind == 'b' || kind == 'r' || kind == 's';
    if (is_vector || identifier.start == identifier.end) {
        const char *next = word.end;
        while (*next == ' ' || *next == '\t')
            next++;
        identifier = word_at(next);
        digits = is_vector ? (struct vgk_span){at + 1, word.end} : digits;
    }
    bool valid =
        identifier.start < identifier.end && (is_vector || vgk_parse_bits(digits, &change));
    change.slot = vgk_watch_find(&block->watch, vgk_vcd_key(identifier));
    if (valid && (change.slot == VGK_NO_SLOT || (is_vector && kind != 'b')))
        return identifier.end;
    if (valid && (!is_vector || vgk_parse_bits(digits, &change)))
        return vgk_block_add(block, change) ? identifier.end : nullptr;
    vgk_block_refuse(block, word, "a time or a value with its identifier",
                     *at == 'p' ? "an extended VCD is not read: dump with $dumpvars, not $dumpports"
                                : DAMAGE_HINT);
    return nullptr;
}

bool vgk_vcd_parse_words(struct vgk_block *block) {
    block->ends_in_comment = block->starts_in_comment;
    block->lines = vgk_count_lines(block->text);
    for (const char *at = block->text.start; at < block->text.end;) {
        if (vgk_vcd_is_space(*at)) {
            at++;
        } else if (block->ends_in_comment) {
            struct vgk_span word = word_at(at);
            block->ends_in_comment = !vgk_span_is(word, "$end");
            at = word.end;
        } else {
            at = *at == '#'   ? take_time(block, at)
                 : *at == '$' ? take_keyword(block, at)
                              : take_change(block, at);
            if (!at)
                return false;
        }
    }
    return true;
}
