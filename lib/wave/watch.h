/* The few signals whose changes a reader reports, each in a numbered slot. A signal is known by its
 * key, which is never 0: a VCD's identifier or a table's column. Names may share a key. */
#ifndef VGAKIT_WAVE_WATCH_H
#define VGAKIT_WAVE_WATCH_H

#include <stdint.h>

enum { VGK_MAX_SLOTS = 1024, VGK_WATCH_TABLE_BITS = 11, VGK_NO_SLOT = -1 };

struct vgk_watch {
    int count;
    uint64_t keys[VGK_MAX_SLOTS];
    bool dropped[VGK_MAX_SLOTS];
    uint16_t table[1 << VGK_WATCH_TABLE_BITS]; /* by hash: a slot plus 1, or 0 */
};

/* The key's entry in the table, or the empty one where it belongs. */
static inline unsigned vgk_watch_place(const struct vgk_watch *watch, uint64_t key) {
    unsigned place = (unsigned)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - VGK_WATCH_TABLE_BITS));
    while (watch->table[place] && watch->keys[watch->table[place] - 1] != key)
        place = (place + 1) % (1 << VGK_WATCH_TABLE_BITS);
    return place;
}

/* VGK_NO_SLOT for a key that is not watched, or no longer. */
static inline int vgk_watch_find(const struct vgk_watch *watch, uint64_t key) {
    int slot = watch->table[vgk_watch_place(watch, key)] - 1;
    return slot != VGK_NO_SLOT && watch->dropped[slot] ? VGK_NO_SLOT : slot;
}

/* The key's slot, old or new, or VGK_NO_SLOT where all are taken. */
static inline int vgk_watch_add(struct vgk_watch *watch, uint64_t key) {
    uint16_t *entry = &watch->table[vgk_watch_place(watch, key)];
    if (!*entry && watch->count < VGK_MAX_SLOTS) {
        watch->keys[watch->count++] = key;
        *entry = (uint16_t)watch->count;
    }
    return *entry - 1;
}

#endif
