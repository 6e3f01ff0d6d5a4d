/* A picture in memory. */
#ifndef VGAKIT_IMAGE_H
#define VGAKIT_IMAGE_H

#include <vgakit/color.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

#define VGK_IMAGE_MAX_SIDE 65535
#define VGK_IMAGE_MAX_PIXELS (64 * 1024 * 1024)

#define VGK_PALETTE_MAX_COLORS 256

struct vgk_palette {
    int count;
    vgk_argb colors[VGK_PALETTE_MAX_COLORS];
};

struct vgk_image {
    int width, height;
    vgk_argb *pixels; /* row by row from the top, with no padding */
};

/* Gives a zeroed or used image this size, with unspecified pixels. Refuses sizes past the limits.
 */
VGK_API bool vgk_image_reserve(struct vgk_image *image, int width, int height,
                               struct vgk_error *error);
VGK_API void vgk_image_free(struct vgk_image *image);

VGK_API bool vgk_image_check_size(int64_t width, int64_t height, struct vgk_error *error);

static inline size_t vgk_image_pixel_count(const struct vgk_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

/* 255 for an opaque image. */
VGK_API unsigned vgk_image_least_alpha(const struct vgk_image *image);

VGK_END_DECLS

#endif
