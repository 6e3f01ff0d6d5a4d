#include "rom/indexing.h"
#include "image/quantize.h"
#include "rom/reduce.h"
#include <stdlib.h>
#include <string.h>

struct job {
    struct vgk_picture *pictures;
    size_t count;
    const struct vgk_rom_desc *desc;
    struct vgk_levels levels;
    const char *clear_name; /* of the first picture with a transparent pixel */
    enum vgk_dither dither;
    struct vgk_error *error;
};

int vgk_palette_clear_index(const struct vgk_palette *palette) {
    for (int i = 0; i < palette->count; i++)
        if (palette->colors[i] >> 24 == 0)
            return i;
    return -1;
}

static bool merge_entries(const struct vgk_picture *picture, int colors,
                          struct vgk_palette *palette, bool *settled) {
    bool used[VGK_PALETTE_MAX_COLORS] = {};
    size_t count = vgk_image_pixel_count(&picture->image);
    for (size_t i = 0; i < count; i++)
        used[picture->image.pixels[i] & 255] = true;
    for (int i = 0; i < picture->palette.count; i++) {
        vgk_argb color = picture->palette.colors[i];
        if (used[i] && (i >= colors || (settled[i] && palette->colors[i] != color)))
            return false;
        if (used[i] || (i == palette->count && i < colors))
            palette->colors[i] = color;
        palette->count += i == palette->count && i < colors;
        settled[i] |= used[i];
    }
    return true;
}

bool vgk_indexes_can_stay(const struct vgk_picture *pictures, size_t count, int colors,
                          struct vgk_palette *palette) {
    bool settled[VGK_PALETTE_MAX_COLORS] = {};
    palette->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!pictures[i].palette.count || !merge_entries(&pictures[i], colors, palette, settled))
            return false;
    return true;
}

static void flatten_palette(struct vgk_palette *palette, const struct vgk_levels *levels) {
    for (int i = 0; i < palette->count; i++)
        palette->colors[i] = vgk_levels_flatten(levels, palette->colors[i]);
}

/* Leaves transparent colors as they are. */
static void take_to_levels(vgk_argb *colors, size_t count, const struct vgk_levels *levels) {
    for (size_t i = 0; i < count; i++)
        colors[i] = colors[i] ? vgk_levels_shown(levels, colors[i]) : 0;
}

void vgk_indexes_keep(struct vgk_picture *pictures, size_t count, const struct vgk_rom_desc *desc,
                      struct vgk_palette *palette) {
    struct vgk_levels levels;
    vgk_levels_init(&levels, &desc->color, desc->truncate);
    flatten_palette(palette, &levels);
    take_to_levels(palette->colors, (size_t)palette->count, &levels);
    int clear = vgk_palette_clear_index(palette);
    for (size_t i = 0; clear >= 0 && i < count; i++) {
        uint32_t *index = pictures[i].image.pixels;
        for (size_t left = vgk_image_pixel_count(&pictures[i].image); left > 0; left--, index++)
            *index = palette->colors[*index] ? *index : (uint32_t)clear;
    }
}

static void flatten_pictures(struct job *job) {
    for (size_t i = 0; i < job->count; i++) {
        struct vgk_image *image = &job->pictures[i].image;
        if (!job->levels.is_gray && vgk_image_least_alpha(image) == 255)
            continue;
        vgk_argb *pixel = image->pixels;
        for (size_t left = vgk_image_pixel_count(image); left > 0; left--, pixel++)
            *pixel = vgk_levels_flatten(&job->levels, *pixel);
        if (!job->clear_name && vgk_image_least_alpha(image) == 0)
            job->clear_name = vgk_picture_name(&job->pictures[i]);
    }
}

static void take_pictures_to_levels(struct job *job) {
    for (size_t i = 0; i < job->count; i++)
        take_to_levels(job->pictures[i].image.pixels,
                       vgk_image_pixel_count(&job->pictures[i].image), &job->levels);
}

static bool collect(const struct job *job, const struct vgk_levels *levels, int limit,
                    struct vgk_palette *palette) {
    for (size_t i = 0; i < job->count; i++)
        if (!vgk_colors_collect(palette, &job->pictures[i].image, levels, limit))
            return false;
    return true;
}

static bool quantize(struct job *job, int colors, struct vgk_palette *palette) {
    struct vgk_histogram *histogram = calloc(1, sizeof *histogram);
    if (!histogram)
        return vgk_fail_memory(job->error);
    for (size_t i = 0; i < job->count; i++)
        vgk_histogram_add(histogram, &job->pictures[i].image);
    vgk_histogram_finish(histogram);
    bool chosen = vgk_quantize(histogram, &job->levels, colors, palette, job->error);
    free(histogram);
    return chosen;
}

/* The transparent entry comes first, and then the others from dark to bright. */
static int compare_colors(const void *one, const void *other) {
    vgk_argb a = *(const vgk_argb *)one, b = *(const vgk_argb *)other;
    int by_luma = vgk_color_luma(a) - vgk_color_luma(b);
    return by_luma ? by_luma : (a > b) - (a < b);
}

static bool choose_palette(struct job *job, struct vgk_palette *palette) {
    int colors = job->desc->colors - (job->clear_name != nullptr);
    palette->count = 0;
    if (job->dither && collect(job, nullptr, colors, palette))
        job->dither = VGK_DITHER_NONE;
    palette->count = 0;
    bool fits = collect(job, &job->levels, colors, palette);
    if (!job->dither && (fits || job->desc->truncate))
        take_pictures_to_levels(job);
    if (!fits && !quantize(job, colors, palette))
        return false;
    if (job->clear_name)
        palette->colors[palette->count++] = 0;
    qsort(palette->colors, (size_t)palette->count, sizeof *palette->colors, compare_colors);
    return true;
}

static bool has_only(const struct job *job, struct vgk_palette palette) {
    return collect(job, nullptr, palette.count, &palette);
}

/* A given palette with no transparent entry gives up its first one. */
static bool free_first_entry(const struct job *job, struct vgk_palette *palette) {
    bool was_exact = has_only(job, *palette);
    vgk_argb first = palette->colors[0];
    palette->colors[0] = 0;
    if (!was_exact || has_only(job, *palette))
        return true;
    vgk_fail(job->error, "%s: transparent pixels take index 0, but opaque ones need its color %06x",
             job->clear_name, (unsigned)(first & ~VGK_OPAQUE));
    return vgk_hint(job->error, "put a spare color first in the palette, or give --background");
}

static bool has_visible_entry(const struct vgk_palette *palette) {
    for (int i = 0; i < palette->count; i++)
        if (palette->colors[i])
            return true;
    return false;
}

/* Pictures that were drawn with the palette's own colors get those entries, even where two of them
 * are one color on the board. Others go by what the board shows. */
static bool prepare_given_palette(struct job *job, struct vgk_palette *palette) {
    *palette = *job->desc->palette;
    flatten_palette(palette, &job->levels);
    if (job->clear_name && vgk_palette_clear_index(palette) < 0 && !free_first_entry(job, palette))
        return false;
    if (!has_visible_entry(palette)) {
        vgk_fail(job->error, "the palette has no color for opaque pixels");
        return vgk_hint(job->error, "add colors to it; transparent pixels take its first entry");
    }
    if (has_only(job, *palette)) {
        job->dither = VGK_DITHER_NONE;
        return true;
    }
    take_to_levels(palette->colors, (size_t)palette->count, &job->levels);
    if (job->desc->truncate)
        take_pictures_to_levels(job);
    return true;
}

bool vgk_indexes_make(struct vgk_picture *pictures, size_t count, const struct vgk_rom_desc *desc,
                      struct vgk_palette *palette, struct vgk_error *error) {
    struct job job = {
        .pictures = pictures, .count = count, .desc = desc, .dither = desc->dither, .error = error};
    vgk_levels_init(&job.levels, &desc->color, desc->truncate);
    flatten_pictures(&job);
    if (!(desc->palette ? prepare_given_palette(&job, palette) : choose_palette(&job, palette)))
        return false;
    struct vgk_reduction reduction = {&job.levels, palette, job.dither,
                                      (uint32_t)vgk_palette_clear_index(palette)};
    for (size_t i = 0; i < count; i++)
        if (!vgk_reduce(&pictures[i].image, &reduction, error))
            return false;
    take_to_levels(palette->colors, (size_t)palette->count, &job.levels);
    return true;
}
