/* The bytes of an endlessly looping GIF, coded by giflib. Calls fail only for want of memory: a
 * write error stays on the file, for vgk_outputs_close to report. */
#ifndef VGAKIT_IMAGE_GIF_STREAM_H
#define VGAKIT_IMAGE_GIF_STREAM_H

#include "image/gif_frame.h"
#include <stdio.h>

constexpr int VGK_GIF_MAX_DELAY_CS = 65535;

/* Stays in one place from start to end. */
struct vgk_gif_stream {
    struct GifFileType *encoder;
    FILE *file;
};

bool vgk_gif_stream_start(struct vgk_gif_stream *stream, FILE *file, int width, int height,
                          struct vgk_error *error);

/* Draws the frame over those before it, and shows the result for hundredths of a second. */
bool vgk_gif_stream_add(struct vgk_gif_stream *stream, const struct vgk_gif_frame *frame,
                        int delay_cs, struct vgk_error *error);

void vgk_gif_stream_finish(struct vgk_gif_stream *stream);

/* Does not touch the file, which may be closed by now. Any stream that began as zeros is allowed.
 */
void vgk_gif_stream_abandon(struct vgk_gif_stream *stream);

#endif
