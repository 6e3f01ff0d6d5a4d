#include "image/histogram.h"
#include <string.h>

constexpr int SET_SLOTS = 1024;

static inline uint32_t hash(uint32_t key, uint32_t slots) {
    return (key * 0x9E3779B1u >> 16) % slots;
}

/* False where the set has the color already. */
static inline bool add_to_set(vgk_argb set[SET_SLOTS], vgk_argb color) {
    uint32_t slot = hash(color, SET_SLOTS);
    while (set[slot] && set[slot] != color)
        slot = (slot + 1) % SET_SLOTS;
    bool is_new = set[slot] != color;
    set[slot] = color;
    return is_new;
}

bool vgk_colors_collect(struct vgk_palette *palette, const struct vgk_image *image,
                        const struct vgk_levels *levels, int limit) {
    vgk_argb set[SET_SLOTS] = {}, last = 0;
    for (int i = 0; i < palette->count; i++)
        add_to_set(set, palette->colors[i]);
    size_t count = vgk_image_pixel_count(image);
    for (size_t i = 0; i < count; i++) {
        if (image->pixels[i] == last || image->pixels[i] == 0)
            continue;
        last = image->pixels[i];
        vgk_argb color = levels ? vgk_levels_shown(levels, last) : last;
        if (!add_to_set(set, color))
            continue;
        if (palette->count >= limit)
            return false;
        palette->colors[palette->count++] = color;
    }
    return true;
}

vgk_argb vgk_bin_mean(const struct vgk_bin *bin) {
    vgk_argb mean = 0;
    for (int channel = 0; bin->weight && channel < 4; channel++)
        mean |= (vgk_argb)((bin->sums[channel] + bin->weight / 2) / bin->weight) << 8 * channel;
    return mean;
}

/* Scaling each channel by about 16/17 first puts the edges of bins where four-bit levels meet. */
static inline uint32_t key_of(vgk_argb color, int coarseness) {
    if (coarseness == 0)
        return color;
    return (color - (color >> 4 & 0x0F0F0F0Fu)) & (0xFFu << coarseness & 0xFFu) * 0x01010101u;
}

static inline uint16_t *find_slot(struct vgk_histogram *histogram, uint32_t key) {
    uint32_t slot = hash(key, VGK_HISTOGRAM_SLOTS);
    while (histogram->slots[slot] && histogram->bins[histogram->slots[slot] - 1].key != key)
        slot = (slot + 1) % VGK_HISTOGRAM_SLOTS;
    return &histogram->slots[slot];
}

static inline struct vgk_bin *find_bin(struct vgk_histogram *histogram, vgk_argb color) {
    uint32_t key = key_of(color, histogram->coarseness);
    uint16_t *slot = find_slot(histogram, key);
    if (!*slot) {
        histogram->bins[histogram->count] = (struct vgk_bin){.key = key};
        *slot = (uint16_t)++histogram->count;
    }
    return &histogram->bins[*slot - 1];
}

static void coarsen(struct vgk_histogram *histogram) {
    size_t count = histogram->count;
    memset(histogram->slots, 0, sizeof histogram->slots);
    histogram->count = 0;
    histogram->coarseness++;
    for (size_t i = 0; i < count; i++) {
        struct vgk_bin old = histogram->bins[i];
        vgk_bin_add(find_bin(histogram, vgk_bin_mean(&old)), &old);
    }
}

void vgk_histogram_add(struct vgk_histogram *histogram, const struct vgk_image *image) {
    size_t count = vgk_image_pixel_count(image);
    for (size_t i = 0; i < count; i++) {
        vgk_argb color = image->pixels[i];
        if (color == 0)
            continue;
        while (histogram->count == VGK_HISTOGRAM_BINS)
            coarsen(histogram);
        struct vgk_bin *bin = find_bin(histogram, color);
        bin->weight++;
        for (int channel = 0; channel < 4; channel++)
            bin->sums[channel] += color >> 8 * channel & 255;
    }
}

void vgk_histogram_finish(struct vgk_histogram *histogram) {
    for (size_t i = 0; i < histogram->count; i++)
        histogram->bins[i].color = vgk_bin_mean(&histogram->bins[i]);
}
