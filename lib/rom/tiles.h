/* Sheets of tiles, as arrays of pixel values. */
#ifndef VGAKIT_ROM_TILES_H
#define VGAKIT_ROM_TILES_H

#include <vgakit/image.h>
#include <vgakit/memory_file.h>

/* A tile size of 0 always passes. */
bool vgk_layout_check_tiles(struct vgk_size size, struct vgk_size tile, struct vgk_error *error);

enum { VGK_FLIP_X = 1, VGK_FLIP_Y = 2 };

/* Copies one tile between pictures whose rows are so many pixels apart. */
void vgk_tile_copy(uint32_t *to, size_t to_pitch, const uint32_t *from, size_t from_pitch,
                   struct vgk_size tile, unsigned flips);

/* Puts a sheet's pixels in the order of their storage, tile after tile. */
bool vgk_tiles_cut(struct vgk_image *sheet, struct vgk_size tile, struct vgk_error *error);

/* Moves the first of each kind of tile to the front of a cut sheet, makes the layout a column of
 * those, and fills the map. */
bool vgk_tiles_dedupe(uint32_t *pixels, struct vgk_layout *layout, bool flips,
                      struct vgk_memory *map, struct vgk_error *error);

#endif
