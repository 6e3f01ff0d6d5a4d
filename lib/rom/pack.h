/* Between a layout's pixel values, in the order of their storage, and its words. */
#ifndef VGAKIT_ROM_PACK_H
#define VGAKIT_ROM_PACK_H

#include <vgakit/memory_file.h>

/* Makes the memory's words from its layout and the values. `pack_bits` is 0 unless it is packed. */
bool vgk_pack(const uint32_t *values, int pack_bits, struct vgk_memory *memory,
              struct vgk_error *error);

/* The first `count` values, which the words must hold. A word of one pixel gives its low 32 bits.
 */
void vgk_unpack(const struct vgk_memory *memory, uint32_t *values, size_t count);

#endif
