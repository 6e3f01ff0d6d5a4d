/* Most lines of a dump are about other signals. This sorts 64 bytes at a time into bit masks,
 * proves from those that each line is "#time", "Vid" or "bVALUE id", and looks only at the lines
 * whose last two bytes could end a watched identifier, and at the latest time before each. */
#include "wave/vcd.h"

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#include <stdckdint.h>

#define VECTOR_CODE __attribute__((target("avx2,bmi,bmi2,popcnt")))

enum { STEP_BYTES = 64, BATCH_STEPS = 32 };

/* ASCII letters: the bit for the high four bits, in the byte for the low four. */
struct letter_set {
    uint8_t rows[16];
};

struct sets {
    struct letter_set vector_start, other_start, last, last_but_one;
};

/* A bit for each of 64 bytes. */
struct masks {
    uint64_t blank, space, line_feed, hash, vector_start, other_start, last, last_but_one;
};

/* Offsets in the block's text. */
struct hit {
    int32_t line_end, time_start;
};

struct scan {
    struct masks before;
    uint64_t word_carry, lines, odd;
    int32_t time_start; /* of the latest "#", or -1 */
};

static void add_letter(struct letter_set *set, uint8_t letter) {
    set->rows[letter & 15] |= (uint8_t)(1u << (letter >> 4));
}

static void add_letters(struct letter_set *set, const char *letters) {
    while (*letters)
        add_letter(set, (uint8_t)*letters++);
}

static bool make_sets(const struct vgk_watch *watch, struct sets *sets) {
    static const char digits[] = "01xzuwlhXZUWLH-";
    add_letters(&sets->vector_start, "brsBRS");
    add_letters(&sets->other_start, digits);
    add_letters(&sets->other_start, "#");
    for (int slot = 0; slot < watch->count; slot++) {
        uint64_t key = watch->keys[slot];
        if (watch->dropped[slot])
            continue;
        if (key & 0x8080)
            return false;
        add_letter(&sets->last, (uint8_t)key);
        add_letter(&sets->last_but_one, key >> 8 ? (uint8_t)(key >> 8) : ' ');
        if (!(key >> 8))
            add_letters(&sets->last_but_one, digits);
    }
    return true;
}

VECTOR_CODE static inline uint64_t bits_of(__m256i matches) {
    return (uint32_t)_mm256_movemask_epi8(matches);
}

VECTOR_CODE static inline uint64_t equal_to(__m256i bytes, char letter) {
    return bits_of(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(letter)));
}

VECTOR_CODE static inline uint64_t members_of(const struct letter_set *set, __m256i bytes,
                                              __m256i row_bits) {
    __m256i rows = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)set->rows));
    __m256i found = _mm256_and_si256(_mm256_shuffle_epi8(rows, bytes), row_bits);
    return bits_of(_mm256_cmpeq_epi8(found, row_bits));
}

VECTOR_CODE static inline struct masks classify(const char *text, const struct sets *sets) {
    const __m256i powers = _mm256_set1_epi64x((long long)UINT64_C(0x8040201008040201));
    struct masks masks = {};
    for (int half = 0; half < STEP_BYTES; half += 32) {
        __m256i bytes = _mm256_loadu_si256((const void *)(text + half));
        __m256i high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
        __m256i row_bits = _mm256_shuffle_epi8(powers, high);
        masks.blank |= equal_to(_mm256_max_epu8(bytes, _mm256_set1_epi8(' ')), ' ') << half;
        masks.space |= equal_to(bytes, ' ') << half;
        masks.line_feed |= equal_to(bytes, '\n') << half;
        masks.hash |= equal_to(bytes, '#') << half;
        masks.vector_start |= members_of(&sets->vector_start, bytes, row_bits) << half;
        masks.other_start |= members_of(&sets->other_start, bytes, row_bits) << half;
        masks.last |= members_of(&sets->last, bytes, row_bits) << half;
        masks.last_but_one |= members_of(&sets->last_but_one, bytes, row_bits) << half;
    }
    return masks;
}

/* The mask of the bytes that stand `distance` behind one of the mask's. */
static inline uint64_t behind(uint64_t mask, uint64_t mask_before, int distance) {
    return mask << distance | mask_before >> (STEP_BYTES - distance);
}

/* Adding a word's first bit to the mask of all words carries it to the blank after that word. */
static inline uint64_t ends_of_words(uint64_t starts, uint64_t blank, uint64_t *carry) {
    uint64_t sum;
    *carry = ckd_add(&sum, ~blank, starts | *carry);
    return sum & blank;
}

VECTOR_CODE static inline int32_t latest_of(uint64_t mask, int32_t offset, int32_t otherwise) {
    int32_t latest = offset + STEP_BYTES - 1 - __builtin_clzll(mask | 1);
    return mask ? latest : otherwise;
}

VECTOR_CODE static inline struct hit *scan_step(struct scan *scan, struct masks now, int32_t offset,
                                                struct hit *hits) {
    const struct masks *before = &scan->before;
    uint64_t breaks = now.blank & ~now.space;
    uint64_t starts = behind(breaks, before->blank & ~before->space, 1) & ~breaks;
    scan->odd |= starts & ~(now.vector_start | now.other_start);
    scan->odd |= now.space ^ ends_of_words(starts & now.vector_start, now.blank, &scan->word_carry);
    scan->odd |= now.blank & behind(now.space, before->space, 1);
    scan->lines += (uint64_t)__builtin_popcountll(now.line_feed);

    uint64_t times = starts & now.hash;
    uint64_t ends = breaks & behind(now.last, before->last, 1) &
                    behind(now.last_but_one, before->last_but_one, 2);
    for (; ends; ends &= ends - 1) {
        int place = __builtin_ctzll(ends);
        *hits++ = (struct hit){
            offset + place, latest_of(_bzhi_u64(times, (unsigned)place), offset, scan->time_start)};
    }
    scan->time_start = latest_of(times, offset, scan->time_start);
    scan->before = now;
    return hits;
}

/* Where the word that ends at `end` starts. */
VECTOR_CODE static inline const char *start_of_word(const char *end) {
    for (;; end -= 32) {
        __m256i bytes = _mm256_loadu_si256((const void *)(end - 32));
        uint64_t blank = equal_to(_mm256_max_epu8(bytes, _mm256_set1_epi8(' ')), ' ');
        if (blank)
            return end - __builtin_clz((unsigned)blank);
    }
}

VECTOR_CODE static inline bool parse_vector(struct vgk_span digits, struct vgk_change *change) {
    size_t size = vgk_span_size(digits);
    if (size == 0 || size > 32)
        return vgk_parse_bits(digits, change);
    const __m256i reversal = _mm256_broadcastsi128_si256(
        _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
    __m256i bytes = _mm256_loadu_si256((const void *)(digits.end - 32));
    bytes = _mm256_permute4x64_epi64(_mm256_shuffle_epi8(bytes, reversal), 0x4E);
    change->value = _bzhi_u64(equal_to(bytes, '1'), (unsigned)size);
    return !_bzhi_u64(~(change->value | equal_to(bytes, '0')), (unsigned)size) ||
           vgk_parse_bits(digits, change);
}

static inline bool take_time(struct vgk_block *block, int32_t start, int32_t *parsed_start) {
    bool known = start == *parsed_start;
    *parsed_start = start;
    return known || vgk_vcd_parse_time(block->text.start + start + 1, &block->end_time);
}

VECTOR_CODE static inline bool take_hit(struct vgk_block *block, struct hit hit,
                                        int32_t *parsed_start) {
    const char *end = block->text.start + hit.line_end, *start = start_of_word(end);
    bool is_vector = start[-1] == ' ';
    if (!is_vector && *start == '#')
        return true;
    struct vgk_span identifier = {start + !is_vector, end};
    struct vgk_change change = {.slot = vgk_watch_find(&block->watch, vgk_vcd_key(identifier))};
    if (change.slot == VGK_NO_SLOT)
        return true;
    const char *value = is_vector ? start_of_word(start - 1) : start;
    if (is_vector && *value != 'b' && *value != 'B')
        return true;
    if (!parse_vector((struct vgk_span){value + is_vector, identifier.start - is_vector},
                      &change) ||
        !take_time(block, hit.time_start, parsed_start))
        return false;
    change.time = block->end_time;
    return vgk_block_add(block, change);
}

VECTOR_CODE static bool skim(struct vgk_block *block, const struct sets *sets) {
    struct scan scan = {.before.blank = UINT64_MAX, .time_start = -1};
    int32_t size = (int32_t)vgk_span_size(block->text), offset = 0, parsed_start = -1;
    while (offset <= size) {
        struct hit hits[BATCH_STEPS * STEP_BYTES / 2], *end = hits;
        for (int i = 0; i < BATCH_STEPS && offset <= size; i++, offset += STEP_BYTES)
            end = scan_step(&scan, classify(block->text.start + offset, sets), offset, end);
        if (scan.odd)
            return false;
        for (const struct hit *hit = hits; hit < end; hit++)
            if (!take_hit(block, *hit, &parsed_start))
                return false;
    }
    block->lines = scan.lines - (uint64_t)(offset - size); /* those of the margin */
    return take_time(block, scan.time_start, &parsed_start);
}

bool vgk_vcd_skim(struct vgk_block *block) {
    struct sets sets = {};
    if (!block->starts_in_comment && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi2") && make_sets(&block->watch, &sets) && skim(block, &sets))
        return true;
    block->count = 0;
    block->end_time = VGK_NO_TIME;
    return false;
}

#else

bool vgk_vcd_skim(struct vgk_block *) {
    return false;
}

#endif
