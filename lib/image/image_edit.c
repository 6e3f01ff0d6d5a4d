#include <stdlib.h>
#include <string.h>
#include <vgakit/image_edit.h>

bool vgk_region_parse(const char *text, struct vgk_region *region, struct vgk_error *error) {
    static const char marks[] = "x++";
    long values[4] = {};
    const char *at = text;
    for (int i = 0; i < 4 && *at >= '0' && *at <= '9'; i++) {
        char *end;
        values[i] = strtol(at, &end, 10);
        if (values[i] > VGK_IMAGE_MAX_SIDE || (i < 2 && values[i] == 0))
            break;
        if (!*end && i % 2 == 1) {
            *region =
                (struct vgk_region){(int)values[2], (int)values[3], (int)values[0], (int)values[1]};
            return true;
        }
        if ((*end | 0x20) != marks[i])
            break;
        at = end + 1;
    }
    vgk_fail(error, "'%s' is not a part of a picture", text);
    return vgk_hint(error, "write WIDTHxHEIGHT+LEFT+TOP, such as 64x48+8+0");
}

bool vgk_image_crop(struct vgk_image *image, struct vgk_region region, struct vgk_error *error) {
    if (region.x < 0 || region.y < 0 || region.width < 1 || region.height < 1 ||
        region.width > image->width - region.x || region.height > image->height - region.y) {
        vgk_fail(error, "%dx%d+%d+%d reaches outside the picture's %dx%d pixels", region.width,
                 region.height, region.x, region.y, image->width, image->height);
        return vgk_hint(error, "crop a smaller part; cropping comes before resizing");
    }
    for (size_t y = 0; y < (size_t)region.height; y++)
        memmove(image->pixels + y * (size_t)region.width,
                image->pixels + ((size_t)region.y + y) * (size_t)image->width + region.x,
                (size_t)region.width * sizeof *image->pixels);
    image->width = region.width;
    image->height = region.height;
    return true;
}

/* The pixels of a side that make one new pixel. An old pixel weighs `unit`, but for the ends. */
struct span {
    int first, last;
    uint32_t first_weight, last_weight, unit;
};

static struct span find_span(int index, int from, int to, enum vgk_filter filter) {
    if (filter == VGK_FILTER_NEAREST || to >= from) {
        int middle = (int)((2 * (int64_t)index + 1) * from / (2 * (int64_t)to));
        return (struct span){middle, middle, 1, 1, 1};
    }
    int64_t start = (int64_t)index * from, end = start + from;
    return (struct span){(int)(start / to), (int)((end - 1) / to), (uint32_t)(to - start % to),
                         (uint32_t)((end - 1) % to + 1), (uint32_t)to};
}

static uint32_t weight_in(const struct span *span, int at) {
    return at == span->first  ? span->first_weight
           : at == span->last ? span->last_weight
                              : span->unit;
}

/* Colors count by their alpha, so that what hides behind transparent pixels does not show. */
static vgk_argb average(const struct vgk_image *image, const struct span *xs,
                        const struct span *ys) {
    const vgk_argb *row = image->pixels + (size_t)ys->first * (size_t)image->width;
    if (xs->first == xs->last && ys->first == ys->last)
        return row[xs->first];
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, total = 0;
    for (int y = ys->first; y <= ys->last; y++, row += image->width) {
        for (int x = xs->first; x <= xs->last; x++) {
            uint64_t weight = (uint64_t)weight_in(xs, x) * weight_in(ys, y);
            uint64_t cover = weight * (row[x] >> 24);
            total += weight;
            alpha += cover;
            red += cover * (row[x] >> 16 & 255);
            green += cover * (row[x] >> 8 & 255);
            blue += cover * (row[x] & 255);
        }
    }
    if (alpha == 0 || total == 0)
        return 0;
    return (vgk_argb)((alpha + total / 2) / total << 24 | (red + alpha / 2) / alpha << 16 |
                      (green + alpha / 2) / alpha << 8 | (blue + alpha / 2) / alpha);
}

static int64_t in_proportion(int side, int new_other, int other) {
    int64_t scaled = ((int64_t)side * new_other + other / 2) / other;
    return scaled > 0 ? scaled : 1;
}

bool vgk_image_resize(struct vgk_image *image, int width, int height, enum vgk_filter filter,
                      struct vgk_error *error) {
    int64_t wide = width ? width : in_proportion(image->width, height, image->height);
    int64_t high = height ? height : in_proportion(image->height, width, image->width);
    struct vgk_image resized = {};
    if (!vgk_image_check_size(wide, high, error) ||
        !vgk_image_reserve(&resized, (int)wide, (int)high, error))
        return false;
    struct span *columns = malloc((size_t)resized.width * sizeof *columns);
    if (!columns) {
        vgk_image_free(&resized);
        return vgk_fail_memory(error);
    }
    for (int x = 0; x < resized.width; x++)
        columns[x] = find_span(x, image->width, resized.width, filter);
    vgk_argb *pixel = resized.pixels;
    for (int y = 0; y < resized.height; y++) {
        struct span rows = find_span(y, image->height, resized.height, filter);
        for (int x = 0; x < resized.width; x++)
            *pixel++ = average(image, &columns[x], &rows);
    }
    free(columns);
    vgk_image_free(image);
    *image = resized;
    return true;
}

void vgk_image_blend(struct vgk_image *image, vgk_argb background) {
    size_t count = vgk_image_pixel_count(image);
    for (size_t i = 0; i < count; i++) {
        vgk_argb pixel = image->pixels[i], alpha = pixel >> 24, blended = VGK_OPAQUE;
        for (int shift = 0; shift < 24; shift += 8) {
            unsigned over = pixel >> shift & 255, under = background >> shift & 255;
            blended |= (over * alpha + under * (255 - alpha) + 127) / 255 << shift;
        }
        image->pixels[i] = blended;
    }
}
