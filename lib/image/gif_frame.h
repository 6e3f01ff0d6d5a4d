/* A frame as a GIF stores it: indexes into at most 256 colors. */
#ifndef VGAKIT_IMAGE_GIF_FRAME_H
#define VGAKIT_IMAGE_GIF_FRAME_H

#include <vgakit/image.h>

#define VGK_GIF_COLORS 256
#define VGK_GIF_UNCHANGED 0

struct vgk_gif_frame {
    uint8_t *indexes; /* the caller's, one a pixel */
    uint8_t palette[VGK_GIF_COLORS][3];
    unsigned color_count;
    bool partial; /* the index VGK_GIF_UNCHANGED lets the frame before show through */
};

/* `before` is the picture that this one is drawn over, of the same size, or NULL. */
bool vgk_gif_frame_index(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                         const struct vgk_image *before, struct vgk_error *error);

#endif
