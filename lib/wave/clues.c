#include "wave/clues.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Three buses are more often the pins than a packed one is, and far more often than "pixel". */
enum { PACKED_MERIT = -1, PARTIAL_MERIT = -8, PIXEL_MERIT = -8 };

static bool is_better(const struct vgk_meaning *a, const struct vgk_meaning *b) {
    return a->merit != b->merit ? a->merit > b->merit : a->signal < b->signal;
}

static void keep(struct vgk_clue_list *list, const struct vgk_clue *clue) {
    size_t place = list->count;
    while (place && is_better(&clue->meaning, &list->at[place - 1].meaning))
        place--;
    if (place == VGK_MAX_CLUES)
        return;
    list->count += list->count < VGK_MAX_CLUES;
    memmove(list->at + place + 1, list->at + place, (list->count - 1 - place) * sizeof *clue);
    list->at[place] = *clue;
}

static struct vgk_clue_list *list_of_pin(struct vgk_clues *clues, enum vgk_role role) {
    switch (role) {
    case VGK_ROLE_HSYNC:
        return &clues->hsyncs;
    case VGK_ROLE_VSYNC:
        return &clues->vsyncs;
    case VGK_ROLE_CLOCK:
        return &clues->clocks;
    default:
        return &clues->enables;
    }
}

static bool is_channel(enum vgk_role role) {
    return role >= VGK_ROLE_RED && role <= VGK_ROLE_BLUE;
}

/* Signals with the same key belong to one color. */
static int compare_groups(const struct vgk_meaning *a, const struct vgk_meaning *b) {
    const uint32_t keys[2][3] = {
        {a->scope, a->style, is_channel(a->role) ? VGK_ROLE_RED : a->role},
        {b->scope, b->style, is_channel(b->role) ? VGK_ROLE_RED : b->role}};
    return memcmp(keys[0], keys[1], sizeof keys[0]);
}

/* Within a channel, a whole bus comes first, then single pins from the top. */
static int compare_members(const void *left, const void *right) {
    const struct vgk_meaning *a = left, *b = right;
    int order = compare_groups(a, b);
    if (order)
        return order;
    if (a->role != b->role)
        return a->role < b->role ? -1 : 1;
    if (a->bit != b->bit)
        return (unsigned)a->bit > (unsigned)b->bit ? -1 : 1;
    if ((a->traits ^ b->traits) & VGK_TRAIT_LETTER)
        return a->traits & VGK_TRAIT_LETTER ? 1 : -1;
    return (a->signal > b->signal) - (a->signal < b->signal);
}

/* Returns the first member with the role, or nullptr. */
static const struct vgk_meaning *collect(struct vgk_signal_list signals,
                                         const struct vgk_meaning *group, size_t count,
                                         enum vgk_role role, struct vgk_bit_list *bits) {
    const struct vgk_meaning *first = nullptr;
    bits->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (group[i].role != role ||
            (first && (first->bit < 0 || group[i].bit == group[i - 1].bit)))
            continue;
        if (vgk_bits_add_signal(bits, signals, group[i].signal) && !first)
            first = &group[i];
    }
    return first;
}

static void add_channels(struct vgk_clues *clues, const struct vgk_meaning *group, size_t count) {
    enum { MAX_CHANNEL_BITS = 16 };
    struct vgk_clue clue = {};
    int found = 0;
    for (int i = 2; i >= 0; i--) {
        struct vgk_bit_list bits;
        const struct vgk_meaning *first =
            collect(clues->signals, group, count, VGK_ROLE_RED + i, &bits);
        if (!first || bits.count > MAX_CHANNEL_BITS)
            continue;
        clue.color[i] = vgk_bits_part(&bits, 0, bits.count);
        clue.meaning = *first;
        found++;
    }
    unsigned traits = clue.meaning.traits;
    if (!found || (found < 3 && (traits & VGK_TRAIT_LETTER) && !(traits & VGK_TRAIT_VIDEO)))
        return;
    clue.meaning.merit += found < 3 ? PARTIAL_MERIT : 0;
    keep(&clues->colors, &clue);
}

static void add_packed(struct vgk_clues *clues, const struct vgk_meaning *group, size_t count) {
    struct vgk_bit_list bits;
    const struct vgk_meaning *first = collect(clues->signals, group, count, group->role, &bits);
    if (!first)
        return;
    struct vgk_clue clue = {.meaning = *first};
    if (first->role == VGK_ROLE_TINY_TAPEOUT) {
        if (!vgk_bits_unpack_tiny_tapeout(&bits, clue.color))
            return;
        clue.bit = bits.at[VGK_TINY_TAPEOUT_HSYNC];
        keep(&clues->hsyncs, &clue);
        clue.bit = bits.at[VGK_TINY_TAPEOUT_VSYNC];
        keep(&clues->vsyncs, &clue);
    } else if (!vgk_bits_unpack(&bits, clue.color)) {
        return;
    }
    if (first->role == VGK_ROLE_BGR) {
        struct vgk_part_bits blue = clue.color[0];
        clue.color[0] = clue.color[2];
        clue.color[2] = blue;
    }
    clue.meaning.merit += first->role == VGK_ROLE_PIXEL ? PIXEL_MERIT : PACKED_MERIT;
    keep(&clues->colors, &clue);
}

static void add_colors(struct vgk_clues *clues, struct vgk_meaning *members, size_t count) {
    if (count)
        qsort(members, count, sizeof *members, compare_members);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_groups(&members[first], &members[end]) == 0)
            end++;
        if (is_channel(members[first].role))
            add_channels(clues, members + first, end - first);
        else
            add_packed(clues, members + first, end - first);
    }
}

struct vgk_clues *vgk_clues_gather(struct vgk_signal_list signals, struct vgk_error *error) {
    struct vgk_clues *clues = calloc(1, sizeof *clues);
    struct vgk_meaning *members = nullptr;
    size_t count = 0, capacity = 0;
    if (!clues) {
        vgk_fail_memory(error);
        return nullptr;
    }
    clues->signals = signals;
    for (size_t i = 0; i < signals.count; i++) {
        int width = signals.at[i].width;
        if (width < 1 || width > 64)
            continue;
        struct vgk_meaning meaning = vgk_meaning_of(signals.at, i);
        clues->has_counters |= width > 1 && (meaning.traits & VGK_TRAIT_COUNTER);
        if (meaning.role >= VGK_ROLE_ACTIVE && width == 1) {
            keep(list_of_pin(clues, meaning.role), &(struct vgk_clue){meaning, .bit = {i, 0}});
        } else if (meaning.role != VGK_ROLE_NONE && meaning.role < VGK_ROLE_ACTIVE) {
            if (!VGK_RESERVE(members, capacity, count + 1, error)) {
                free(members);
                free(clues);
                return nullptr;
            }
            members[count++] = meaning;
        }
    }
    add_colors(clues, members, count);
    free(members);
    return clues;
}
