/* Stands in for png_quick.c in a build without libdeflate, where libpng reads every file. */
#include "image/png_quick.h"

bool vgk_png_decode_quickly(const uint8_t *data, size_t size, struct vgk_image *image) {
    (void)data, (void)size, (void)image;
    return false;
}
