/* The comment that opens a file of ours: "vgakit: 32x32 rgb444, key f0f, width 12". */
#ifndef VGAKIT_ROM_COMMENT_H
#define VGAKIT_ROM_COMMENT_H

#include "base/text.h"
#include <vgakit/memory_file.h>

constexpr int VGK_COMMENT_BYTES = VGK_LAYOUT_TEXT_BYTES + 32;

void vgk_comment_write(char text[VGK_COMMENT_BYTES], const struct vgk_memory *memory);

/* Sets what the text's first line gives, where that is such a comment. */
void vgk_comment_read(struct vgk_span text, struct vgk_layout *layout, int *width);

#endif
