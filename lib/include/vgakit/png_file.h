/* PNG files. Stored sample values count, and gamma chunks do not. */
#ifndef VGAKIT_PNG_FILE_H
#define VGAKIT_PNG_FILE_H

#include <stdio.h>
#include <vgakit/image.h>

VGK_BEGIN_DECLS

#define VGK_PNG_MAX_BYTES ((size_t)256 << 20)

/* Reads any valid PNG, or standard input for "-", into a zeroed or used image. */
VGK_API bool vgk_png_read(const char *path, struct vgk_image *image, struct vgk_error *error);

/* True where a file's first bytes are those of a PNG, even one that a text transfer damaged. */
VGK_API bool vgk_png_detect(const void *data, size_t size);

/* Decodes a PNG in memory. Given a palette, an indexed PNG fills it and leaves its indexes as the
 * pixels, and any other PNG sets its count to 0. */
VGK_API bool vgk_png_decode(const void *data, size_t size, struct vgk_image *image,
                            struct vgk_palette *palette, struct vgk_error *error);

/* The same image always gives the same bytes. An opaque one is written without alpha. */
VGK_API bool vgk_png_write(FILE *file, const struct vgk_image *image, struct vgk_error *error);

VGK_END_DECLS

#endif
