/* Draws a memory as a board will show it. Transparent pixels keep their color, with an alpha of 0.
 */
#ifndef VGAKIT_PREVIEW_H
#define VGAKIT_PREVIEW_H

#include <vgakit/image.h>
#include <vgakit/memory_file.h>

VGK_BEGIN_DECLS

enum vgk_guess {
    VGK_GUESSED_SIZE = 1,
    VGK_GUESSED_COLOR = 2,
    VGK_GUESSED_PACKING = 4,
};

/* Fills in what a memory's layout lacks with the likeliest values, and returns which they were.
 * The color format follows from the width and the values, and the size is the one with which
 * each row looks most like the row above. */
VGK_API unsigned vgk_layout_guess(struct vgk_memory *memory);

/* Without a palette, indexes are drawn as levels of gray. With a map, whose layout needs a size
 * in tiles, the picture is the map's. Either may be NULL. The image is zeroed or used. */
VGK_API bool vgk_preview(const struct vgk_memory *memory, const struct vgk_palette *palette,
                         const struct vgk_memory *map, struct vgk_image *image,
                         struct vgk_error *error);

VGK_END_DECLS

#endif
