/* Key colors, which stand for transparent pixels in a format without alpha. */
#ifndef VGAKIT_ROM_KEY_H
#define VGAKIT_ROM_KEY_H

#include <vgakit/layout.h>

/* Marks a transparent pixel among color words, which have at most 24 bits without alpha. */
constexpr uint32_t VGK_CLEAR_WORD = UINT32_MAX;

/* Gives the layout a key that none of the words has, and puts it in place of the marks. `wanted`
 * is the user's color, or 0 for magenta or the next one that is free. */
bool vgk_key_apply(uint32_t *words, size_t count, vgk_argb wanted, bool truncate,
                   struct vgk_layout *layout, struct vgk_error *error);

#endif
