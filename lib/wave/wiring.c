#include "wave/wiring.h"

#include <stdlib.h>

enum { MAX_WIRES = 3 + 3 * 8, BATCH_STATES = 1024 };

/* What each byte of a signal's value drives in the pin word. */
struct wire {
    uint32_t all;
    int bytes;
    uint32_t by_byte[8][256];
};

struct vgk_wiring {
    struct vgk_pinout pinout;
    vgk_pins_sink *sink;
    void *user;
    struct vgk_pin_word word;
    uint64_t time; /* of the word, which is not yet in the batch */
    size_t batched;
    struct vgk_pins batch[BATCH_STATES + 2];
    uint8_t wire_of_slot[VGK_MAX_SLOTS]; /* 0 for none */
    struct wire wires[];
};

static void add_tap(struct wire *wire, const struct vgk_tap *tap) {
    wire->all |= tap->all;
    for (int position = 0; position < 64; position++) {
        if (!tap->by_position[position])
            continue;
        wire->bytes = position / 8 < wire->bytes ? wire->bytes : position / 8 + 1;
        for (int byte = 0; byte < 256; byte++)
            if (byte >> position % 8 & 1)
                wire->by_byte[position / 8][byte] |= tap->by_position[position];
    }
}

struct vgk_wiring *vgk_wiring_new(const struct vgk_source *source, const struct vgk_watch *watch,
                                  const struct vgk_pinout *pinout, vgk_pins_sink *sink, void *user,
                                  struct vgk_error *error) {
    struct vgk_wiring *wiring = calloc(1, sizeof *wiring + (MAX_WIRES + 1) * sizeof(struct wire));
    if (!wiring) {
        vgk_fail_memory(error);
        return nullptr;
    }
    wiring->pinout = *pinout;
    wiring->sink = sink;
    wiring->user = user;
    wiring->word.unknown = vgk_pinout_driven(pinout);
    wiring->time = VGK_NO_TIME;
    uint8_t wires = 0;
    for (int part = 0; part < VGK_PART_COUNT; part++) {
        for (int i = 0; i < pinout->parts[part].count; i++) {
            size_t signal = pinout->parts[part].bits[i].signal;
            int slot = vgk_watch_find(watch, source->declarations[signal].key);
            struct vgk_tap tap;
            if (slot == VGK_NO_SLOT)
                continue;
            if (!wiring->wire_of_slot[slot])
                wiring->wire_of_slot[slot] = ++wires;
            vgk_pinout_tap(pinout, signal, &tap);
            add_tap(&wiring->wires[wiring->wire_of_slot[slot]], &tap);
        }
    }
    return wiring;
}

bool vgk_wiring_uses(const struct vgk_wiring *wiring, int slot) {
    return wiring->wire_of_slot[slot] != 0;
}

static inline uint32_t spread(const struct wire *wire, uint64_t bits) {
    uint32_t word = wire->by_byte[0][bits & 0xFF];
    for (int byte = 1; byte < wire->bytes; byte++)
        word |= wire->by_byte[byte][bits >> 8 * byte & 0xFF];
    return word;
}

static bool flush(struct vgk_wiring *wiring, struct vgk_error *error) {
    size_t count = wiring->batched;
    wiring->batched = 0;
    return wiring->sink(wiring->user, wiring->batch, count, error);
}

/* Returns where it stopped, which is early where the batch is full. */
static const struct vgk_change *fill_batch(struct vgk_wiring *wiring,
                                           const struct vgk_change *change,
                                           const struct vgk_change *end) {
    struct vgk_pin_word word = wiring->word;
    uint64_t time = wiring->time;
    size_t batched = wiring->batched;
    for (; change < end && batched < BATCH_STATES; change++) {
        if (!wiring->wire_of_slot[change->slot])
            continue;
        const struct wire *wire = &wiring->wires[wiring->wire_of_slot[change->slot]];
        wiring->batch[batched] = vgk_pinout_pins(&wiring->pinout, word, time);
        batched += change->time > time;
        time = change->time;
        word.ones = (word.ones & ~wire->all) | spread(wire, change->value);
        word.unknown &= ~wire->all;
        if (change->unknown)
            word.unknown |= spread(wire, change->unknown);
    }
    wiring->word = word;
    wiring->time = time;
    wiring->batched = batched;
    return change;
}

bool vgk_wiring_feed(struct vgk_wiring *wiring, struct vgk_changes changes,
                     struct vgk_error *error) {
    if (changes.count == 0)
        return true;
    const struct vgk_change *at = changes.at, *end = at + changes.count;
    while (at < end) {
        at = fill_batch(wiring, at, end);
        if (wiring->batched == BATCH_STATES && !flush(wiring, error))
            return false;
    }
    return true;
}

bool vgk_wiring_finish(struct vgk_wiring *wiring, uint64_t end_time, struct vgk_error *error) {
    if (wiring->time < end_time)
        wiring->batch[wiring->batched++] =
            vgk_pinout_pins(&wiring->pinout, wiring->word, wiring->time);
    wiring->batch[wiring->batched++] = vgk_pinout_pins(&wiring->pinout, wiring->word, end_time);
    return flush(wiring, error);
}
