/* A frame as a GIF stores it: indexes into at most 256 colors. */
#ifndef VGAKIT_IMAGE_GIF_FRAME_H
#define VGAKIT_IMAGE_GIF_FRAME_H

#include <vgakit/image.h>

constexpr int VGK_GIF_UNCHANGED = 0;

/* Right and bottom are just outside. */
struct vgk_gif_window {
    int left, top, right, bottom;
};

/* One struct serves all the frames of an animation in turn. */
struct vgk_gif_frame {
    uint8_t *indexes; /* the caller's, one a pixel */
    struct vgk_palette palette;
    struct vgk_gif_window window; /* never empty; all that is outside it is unchanged */
    bool partial; /* the index VGK_GIF_UNCHANGED lets the frame before show through */
    bool inexact; /* some of what shows by now has only a near color */
};

/* `before` is the picture that this one is drawn over, of the same size, or nullptr. */
bool vgk_gif_frame_index(struct vgk_gif_frame *frame, const struct vgk_image *picture,
                         const struct vgk_image *before, struct vgk_error *error);

#endif
