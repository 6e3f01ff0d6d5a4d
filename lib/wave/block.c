#include "wave/block.h"

#include <string.h>

const char *vgk_excerpt(struct vgk_span text, char excerpt[VGK_EXCERPT_BYTES]) {
    size_t size = vgk_span_size(text), kept = VGK_EXCERPT_BYTES - sizeof "...";
    for (size_t i = 0; i < size && i < kept; i++) {
        unsigned char letter = (unsigned char)text.start[i];
        excerpt[i] = (char)(letter < ' ' || letter > '~' ? '?' : letter);
    }
    if (size > kept)
        memcpy(excerpt + kept, "...", sizeof "...");
    else
        excerpt[size] = '\0';
    return excerpt;
}

bool vgk_block_refuse(struct vgk_block *block, struct vgk_span text, const char *what,
                      const char *hint) {
    char excerpt[VGK_EXCERPT_BYTES];
    block->fault_at = text.start;
    vgk_fail(&block->error, "'%s' is not %s", vgk_excerpt(text, excerpt), what);
    return vgk_hint(&block->error, "%s", hint);
}

uint64_t vgk_count_lines(struct vgk_span text) {
    enum { RUN_BYTES = 224 }; /* a count of one byte lets the compiler compare many at once */
    uint64_t lines = 0;
    for (; vgk_span_size(text) >= RUN_BYTES; text.start += RUN_BYTES) {
        uint8_t in_run = 0;
        for (int i = 0; i < RUN_BYTES; i++)
            in_run += text.start[i] == '\n';
        lines += in_run;
    }
    for (; text.start < text.end; text.start++)
        lines += *text.start == '\n';
    return lines;
}

uint64_t vgk_count_line_ends(struct vgk_span text) {
    uint64_t ends = vgk_count_lines(text);
    for (const char *at = text.start; at < text.end; at++)
        ends += *at == '\r' && (at + 1 == text.end || at[1] != '\n');
    return ends;
}

enum { ONE = 1, UNKNOWN = 2, DIGIT = 4 };

static const uint8_t digit_kinds[256] = {
    ['0'] = DIGIT,           ['L'] = DIGIT,           ['l'] = DIGIT,
    ['1'] = DIGIT | ONE,     ['H'] = DIGIT | ONE,     ['h'] = DIGIT | ONE,
    ['X'] = DIGIT | UNKNOWN, ['x'] = DIGIT | UNKNOWN, ['Z'] = DIGIT | UNKNOWN,
    ['z'] = DIGIT | UNKNOWN, ['U'] = DIGIT | UNKNOWN, ['u'] = DIGIT | UNKNOWN,
    ['W'] = DIGIT | UNKNOWN, ['w'] = DIGIT | UNKNOWN, ['-'] = DIGIT | UNKNOWN,
};

bool vgk_parse_bits(struct vgk_span digits, struct vgk_change *change) {
    if (digits.start == digits.end)
        return false;
    /* A short value that starts with an unknown digit is unknown above that too. */
    uint64_t value = 0, unknown = digit_kinds[(uint8_t)*digits.start] & UNKNOWN ? UINT64_MAX : 0;
    unsigned valid = DIGIT;
    for (const char *at = digits.start; at < digits.end; at++) {
        unsigned kind = digit_kinds[(uint8_t)*at];
        valid &= kind;
        value = value << 1 | (kind & ONE);
        unknown = unknown << 1 | (kind & UNKNOWN) >> 1;
    }
    change->value = value;
    change->unknown = unknown;
    return valid != 0;
}
