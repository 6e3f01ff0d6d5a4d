/* Splits the colors into boxes, improves the boxes' means by k-means, and then goes on with k-means
 * on the format's own levels. Entries that fall together there move to where the error is worst. */
#include "image/quantize.h"
#include "image/nearest.h"
#include <stdlib.h>
#include <string.h>

enum { FREE_ROUNDS = 12, LEVEL_ROUNDS = 4 };

/* A round that takes less than this part off the error is the last. */
constexpr double LEAST_GAIN = 0.003;

struct box {
    struct vgk_bin *bins;
    size_t count;
    vgk_argb mean;
    int widest_channel;
    double spread; /* the squared error along that channel */
};

struct search {
    struct vgk_histogram *histogram;
    const struct vgk_levels *levels;
    struct vgk_palette palette;
    struct vgk_bin members[VGK_PALETTE_MAX_COLORS];
    uint32_t distances[VGK_HISTOGRAM_BINS]; /* from each bin to its entry */
    vgk_argb shown[VGK_HISTOGRAM_BINS];
    uint32_t least_distances[VGK_HISTOGRAM_BINS];
    struct vgk_nearest nearest;
};

static struct box make_box(struct vgk_bin *bins, size_t count) {
    double weight = 0, sums[4] = {}, squares[4] = {};
    for (size_t i = 0; i < count; i++) {
        double share = (double)(int64_t)bins[i].weight;
        weight += share;
        for (int channel = 0; channel < 4; channel++) {
            int value = vgk_channel(bins[i].color, channel);
            sums[channel] += share * value;
            squares[channel] += share * (value * value);
        }
    }
    struct box box = {.bins = bins, .count = count};
    for (int channel = 0; count > 0 && channel < 4; channel++) {
        double mean = sums[channel] / weight, spread = squares[channel] - mean * sums[channel];
        box.mean |= (vgk_argb)mean << 8 * channel;
        if (count > 1 && spread > box.spread) {
            box.spread = spread;
            box.widest_channel = channel;
        }
    }
    return box;
}

/* Moves the bins up to the mean to the front, and counts them. */
static size_t partition(const struct box *box) {
    size_t low = 0;
    int mean = vgk_channel(box->mean, box->widest_channel);
    for (size_t i = 0; i < box->count; i++) {
        if (vgk_channel(box->bins[i].color, box->widest_channel) <= mean) {
            struct vgk_bin moved = box->bins[i];
            box->bins[i] = box->bins[low];
            box->bins[low++] = moved;
        }
    }
    return low;
}

static void split_boxes(struct search *search, int colors) {
    struct box boxes[VGK_PALETTE_MAX_COLORS];
    int count = 1;
    boxes[0] = make_box(search->histogram->bins, search->histogram->count);
    while (count < colors) {
        struct box *worst = boxes;
        for (int i = 1; i < count; i++)
            worst = boxes[i].spread > worst->spread ? &boxes[i] : worst;
        if (worst->spread <= 0)
            break;
        size_t low = partition(worst);
        if (low == 0 || low == worst->count) {
            worst->spread = 0;
            continue;
        }
        boxes[count++] = make_box(worst->bins + low, worst->count - low);
        *worst = make_box(worst->bins, low);
    }
    search->palette.count = count;
    for (int i = 0; i < count; i++)
        search->palette.colors[i] = boxes[i].mean;
}

/* Gives each bin to its nearest entry, and returns the error. */
static double assign(struct search *search) {
    double error = 0;
    memset(search->members, 0, sizeof search->members);
    vgk_nearest_init(&search->nearest, &search->palette);
    for (size_t i = 0; i < search->histogram->count; i++) {
        const struct vgk_bin *bin = &search->histogram->bins[i];
        int entry = vgk_nearest_find(&search->nearest, bin->color);
        vgk_bin_add(&search->members[entry], bin);
        search->distances[i] = vgk_color_distance(bin->color, search->palette.colors[entry]);
        error += (double)(int64_t)(bin->weight * search->distances[i]);
    }
    return error;
}

/* Entries with no members go. */
static void move_to_means(struct search *search, bool on_levels) {
    int count = 0;
    for (int i = 0; i < search->palette.count; i++) {
        vgk_argb mean = vgk_bin_mean(&search->members[i]);
        if (search->members[i].weight)
            search->palette.colors[count++] =
                on_levels ? vgk_levels_shown(search->levels, mean) : mean;
    }
    search->palette.count = count;
}

static void drop_unused(struct search *search) {
    int count = 0;
    for (int i = 0; i < search->palette.count; i++)
        if (search->members[i].weight)
            search->palette.colors[count++] = search->palette.colors[i];
    search->palette.count = count;
}

/* Brings the distances up to date with the last entry, and finds the color of the bin that would
 * gain most from an entry of its own. 0 where none would. */
static vgk_argb neediest_color(struct search *search) {
    vgk_argb last = search->palette.colors[search->palette.count - 1], color = 0;
    int64_t most = 0;
    for (size_t i = 0; i < search->histogram->count; i++) {
        if (search->distances[i] <= search->least_distances[i])
            continue;
        const struct vgk_bin *bin = &search->histogram->bins[i];
        uint32_t distance = vgk_color_distance(bin->color, last);
        search->distances[i] = distance < search->distances[i] ? distance : search->distances[i];
        int64_t gain =
            ((int64_t)search->distances[i] - search->least_distances[i]) * (int64_t)bin->weight;
        color = gain > most ? search->shown[i] : color;
        most = gain > most ? gain : most;
    }
    return color;
}

static void refill(struct search *search, int colors) {
    assign(search);
    drop_unused(search);
    for (vgk_argb color; search->palette.count < colors && (color = neediest_color(search));)
        search->palette.colors[search->palette.count++] = color;
}

static void improve(struct search *search, int colors) {
    double error = assign(search);
    for (int round = 0; round < FREE_ROUNDS; round++) {
        double before = error;
        move_to_means(search, false);
        error = assign(search);
        if (error >= before * (1 - LEAST_GAIN))
            break;
    }
    for (size_t i = 0; i < search->histogram->count; i++) {
        vgk_argb color = search->histogram->bins[i].color;
        search->shown[i] = vgk_levels_shown(search->levels, color);
        search->least_distances[i] = vgk_color_distance(color, search->shown[i]);
    }
    for (int round = 0; round < LEVEL_ROUNDS; round++) {
        double before = error;
        move_to_means(search, true);
        refill(search, colors);
        error = assign(search);
        if (round > 0 && error >= before * (1 - LEAST_GAIN))
            break;
    }
    drop_unused(search);
}

bool vgk_quantize(struct vgk_histogram *histogram, const struct vgk_levels *levels, int colors,
                  struct vgk_palette *palette, struct vgk_error *error) {
    struct search *search = calloc(1, sizeof *search);
    if (!search)
        return vgk_fail_memory(error);
    search->histogram = histogram;
    search->levels = levels;
    split_boxes(search, colors);
    improve(search, colors);
    *palette = search->palette;
    free(search);
    return true;
}
