/* The fields that tell templates of a memory and of the picture in it. */
#ifndef VGAKIT_HDL_ROM_FIELDS_H
#define VGAKIT_HDL_ROM_FIELDS_H

#include "hdl/fields.h"
#include "rom/comment.h"
#include <vgakit/rom_module.h>

/* The names that the sprite templates declare. */
#define VGK_SPRITE_NAMES                                                                           \
    "x", "y", "orient", "frame", "color", "opaque", "transparent_pixel", "palette_color",          \
        "palette_index", "turned_x", "turned_y", "stored_x", "stored_y", "stored_row",             \
        "stored_column", "pixel_number", "word_addr", "wanted_slot", "wanted_inside", "read_word", \
        "read_slot", "read_inside", "read_pixel", "read_color", "pixel_type", "color_type"

/* Sizes and the key. The comment's text is kept in the caller's array. */
void vgk_fields_memory(struct vgk_fields *fields, const struct vgk_memory *memory,
                       char comment[VGK_COMMENT_BYTES]);

/* What a sprite needs besides. Fails where the memory cannot be such a sprite. */
bool vgk_fields_sprite(struct vgk_fields *fields, const struct vgk_memory *memory,
                       const struct vgk_rom_module_desc *desc, struct vgk_error *error);

#endif
