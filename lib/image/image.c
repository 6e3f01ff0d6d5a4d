#include "os/large.h"
#include <stdlib.h>
#include <vgakit/image.h>

bool vgk_image_check_size(int64_t width, int64_t height, struct vgk_error *error) {
    if (width >= 1 && height >= 1 && width <= VGK_IMAGE_MAX_SIDE && height <= VGK_IMAGE_MAX_SIDE &&
        width * height <= VGK_IMAGE_MAX_PIXELS)
        return true;
    vgk_fail(error, "a picture of %lldx%lld pixels is past the size limit", (long long)width,
             (long long)height);
    return vgk_hint(error, "a side may have 1 to %d pixels, and a picture %d in all",
                    VGK_IMAGE_MAX_SIDE, VGK_IMAGE_MAX_PIXELS);
}

bool vgk_image_reserve(struct vgk_image *image, int width, int height, struct vgk_error *error) {
    if (!vgk_image_check_size(width, height, error))
        return false;
    size_t count = (size_t)width * (size_t)height;
    if (!image->pixels || count != vgk_image_pixel_count(image)) {
        vgk_argb *pixels = vgk_os_allocate_large(count * sizeof *pixels);
        if (!pixels)
            return vgk_fail_memory(error);
        free(image->pixels);
        image->pixels = pixels;
    }
    image->width = width;
    image->height = height;
    return true;
}

void vgk_image_free(struct vgk_image *image) {
    free(image->pixels);
    *image = (struct vgk_image){};
}

unsigned vgk_image_least_alpha(const struct vgk_image *image) {
    size_t count = vgk_image_pixel_count(image);
    uint8_t least = 255;
    for (size_t i = 0; i < count; i++) {
        uint8_t alpha = (uint8_t)(image->pixels[i] >> 24);
        least = alpha < least ? alpha : least;
    }
    return least;
}
