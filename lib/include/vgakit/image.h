/* A picture in memory. */
#ifndef VGAKIT_IMAGE_H
#define VGAKIT_IMAGE_H

#include <vgakit/color.h>
#include <vgakit/error.h>

VGK_BEGIN_DECLS

#define VGK_IMAGE_MAX_SIDE 65535
#define VGK_IMAGE_MAX_PIXELS (64 * 1024 * 1024)

struct vgk_image {
    int width, height;
    vgk_argb *pixels; /* row by row from the top, with no padding */
};

/* Gives a zeroed or used image this size, with unspecified pixels. Refuses sizes past the limits.
 */
VGK_API bool vgk_image_reserve(struct vgk_image *image, int width, int height,
                               struct vgk_error *error);
VGK_API void vgk_image_free(struct vgk_image *image);

VGK_END_DECLS

#endif
