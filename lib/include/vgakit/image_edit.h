/* Changes to a picture, in place. A call that fails leaves the picture as it was. */
#ifndef VGAKIT_IMAGE_EDIT_H
#define VGAKIT_IMAGE_EDIT_H

#include <vgakit/image.h>

VGK_BEGIN_DECLS

struct vgk_region {
    int x, y, width, height;
};

enum vgk_filter {
    VGK_FILTER_AREA,    /* averages the pixels of a side that shrinks, and repeats the others */
    VGK_FILTER_NEAREST, /* makes no new colors */
};

/* "64x48+8+0", or "64x48" for the top left corner. */
VGK_API bool vgk_region_parse(const char *text, struct vgk_region *region, struct vgk_error *error);

VGK_API bool vgk_image_crop(struct vgk_image *image, struct vgk_region region,
                            struct vgk_error *error);

/* A width or height of 0 keeps the proportions. */
VGK_API bool vgk_image_resize(struct vgk_image *image, int width, int height,
                              enum vgk_filter filter, struct vgk_error *error);

/* Lays the picture over a color, which makes it opaque. */
VGK_API void vgk_image_blend(struct vgk_image *image, vgk_argb background);

VGK_END_DECLS

#endif
