/* Palettes in files: a PNG's own palette or else its colors in order, GIMP's .gpl, JASC's .pal, a
 * list of hex colors, or any memory file. The kind is known by the content. */
#ifndef VGAKIT_PALETTE_FILE_H
#define VGAKIT_PALETTE_FILE_H

#include <vgakit/image.h>
#include <vgakit/memory_file.h>

VGK_BEGIN_DECLS

#define VGK_PALETTE_FILE_MAX_BYTES ((size_t)64 << 20)

/* `format` comes in as the likely color format of a memory file's words, or zeroed. It goes out as
 * the one that the file turned out to have, which is rgb888 for a file of colors. */
VGK_API bool vgk_palette_read(const char *path, struct vgk_color_format *format,
                              struct vgk_palette *palette, struct vgk_error *error);

/* The same, for a file's bytes. */
VGK_API bool vgk_palette_parse(const char *path, const void *data, size_t size,
                               struct vgk_color_format *format, struct vgk_palette *palette,
                               struct vgk_error *error);

/* A palette as a memory of `depth` words, padded with zeros. In a format without alpha, transparent
 * entries take the `key` color, or for 0 one that no other entry has. */
VGK_API bool vgk_palette_to_memory(const struct vgk_palette *palette, int depth,
                                   const struct vgk_color_format *format, vgk_argb key,
                                   struct vgk_memory *memory, struct vgk_error *error);

VGK_END_DECLS

#endif
