#include "wave/tape.h"

/* A change is its slot with these flags, then the step in time, the value and the unknown bits,
 * each only where it is not 0. Numbers take seven bits a byte, low bits first. */
enum { HAS_STEP = 1, HAS_VALUE = 2, HAS_UNKNOWN = 4, FLAG_BITS = 3, MAX_CHANGE_BYTES = 32 };

static uint8_t *put(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

static uint64_t take(const uint8_t **at) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

bool vgk_tape_add(struct vgk_tape *tape, const struct vgk_change *change, struct vgk_error *error) {
    if (!VGK_RESERVE(tape->bytes, tape->capacity, tape->size + MAX_CHANGE_BYTES, error))
        return false;
    uint64_t step = change->time - tape->last_time;
    unsigned flags = (step ? HAS_STEP : 0) | (change->value ? HAS_VALUE : 0) |
                     (change->unknown ? HAS_UNKNOWN : 0);
    uint8_t *at = put(tape->bytes + tape->size, (uint64_t)change->slot << FLAG_BITS | flags);
    at = step ? put(at, step) : at;
    at = change->value ? put(at, change->value) : at;
    at = change->unknown ? put(at, change->unknown) : at;
    tape->size = (size_t)(at - tape->bytes);
    tape->last_time = change->time;
    return true;
}

struct vgk_changes vgk_tape_read(struct vgk_tape_reader *reader) {
    const struct vgk_tape *tape = reader->tape;
    size_t count = 0;
    for (; count < VGK_COUNT(reader->batch) && reader->offset < tape->size; count++) {
        const uint8_t *at = tape->bytes + reader->offset;
        struct vgk_change *change = &reader->batch[count];
        uint64_t head = take(&at);
        change->slot = (int)(head >> FLAG_BITS);
        change->time = reader->time += head & HAS_STEP ? take(&at) : 0;
        change->value = head & HAS_VALUE ? take(&at) : 0;
        change->unknown = head & HAS_UNKNOWN ? take(&at) : 0;
        reader->offset = (size_t)(at - tape->bytes);
    }
    return (struct vgk_changes){reader->batch, count};
}

bool vgk_tape_play(const struct vgk_tape *tape, struct vgk_wiring *wiring,
                   struct vgk_error *error) {
    struct vgk_tape_reader reader = {.tape = tape};
    for (struct vgk_changes changes; (changes = vgk_tape_read(&reader)).count;)
        if (!vgk_wiring_feed(wiring, changes, error))
            return false;
    return true;
}
