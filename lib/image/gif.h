/* An animated GIF, written as its frames come. vgakit/recording.h gives the rules. */
#ifndef VGAKIT_IMAGE_GIF_H
#define VGAKIT_IMAGE_GIF_H

#include <stdio.h>
#include <vgakit/image.h>

struct vgk_gif;

/* Fails in a build without giflib. */
struct vgk_gif *vgk_gif_new(struct vgk_error *error);
void vgk_gif_free(struct vgk_gif *gif);

/* Every call names the same file. */
bool vgk_gif_add_frame(struct vgk_gif *gif, FILE *file, const struct vgk_image *frame,
                       double duration_s, struct vgk_error *error);

/* Needs at least one frame. */
bool vgk_gif_finish(struct vgk_gif *gif, struct vgk_error *error);

#endif
