/* PNG files. Stored sample values count, and gamma chunks do not. */
#ifndef VGAKIT_PNG_FILE_H
#define VGAKIT_PNG_FILE_H

#include <stdio.h>
#include <vgakit/image.h>

VGK_BEGIN_DECLS

/* Reads any valid PNG, or standard input for "-", into a zeroed or used image. */
VGK_API bool vgk_png_read(const char *path, struct vgk_image *image, struct vgk_error *error);

/* The same image always gives the same bytes. An opaque one is written without alpha. */
VGK_API bool vgk_png_write(FILE *file, const struct vgk_image *image, struct vgk_error *error);

VGK_END_DECLS

#endif
