/* Decodes the PNG files that photos and most sprites are, several times as fast as libpng: 8-bit
 * RGB or RGBA, not interlaced, and with no key color. */
#ifndef VGAKIT_IMAGE_PNG_QUICK_H
#define VGAKIT_IMAGE_PNG_QUICK_H

#include <vgakit/image.h>

/* False, with the image as it was, for any other file and for one with any fault. libpng then reads
 * it, or says what is wrong. */
bool vgk_png_decode_quickly(const uint8_t *data, size_t size, struct vgk_image *image);

#endif
