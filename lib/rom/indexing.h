/* Gives pictures one palette, and replaces their pixels by indexes into it. */
#ifndef VGAKIT_ROM_INDEXING_H
#define VGAKIT_ROM_INDEXING_H

#include <vgakit/rom.h>

static inline const char *vgk_picture_name(const struct vgk_picture *picture) {
    return picture->name ? picture->name : "picture";
}

/* True where all the pictures are indexed, use only the first `colors` entries, and agree on the
 * entries that they use. The palette then has those entries. */
bool vgk_indexes_can_stay(const struct vgk_picture *pictures, size_t count, int colors,
                          struct vgk_palette *palette);

/* For such pictures: flattens the palette, and leaves one index for all transparent pixels. */
void vgk_indexes_keep(struct vgk_picture *pictures, size_t count, const struct vgk_rom_desc *desc,
                      struct vgk_palette *palette);

/* For pictures of colors, with the desc's palette or a chosen one. A transparent entry of the
 * result has an alpha of 0. */
bool vgk_indexes_make(struct vgk_picture *pictures, size_t count, const struct vgk_rom_desc *desc,
                      struct vgk_palette *palette, struct vgk_error *error);

/* The first transparent entry, or -1. */
int vgk_palette_clear_index(const struct vgk_palette *palette);

#endif
