/* Stands in for gif.c in a build without giflib. */
#include "image/gif.h"

static bool refuse(struct vgk_error *error) {
    vgk_fail(error, "this build cannot write GIF, because it was made without giflib");
    return vgk_hint(error, "install libgif-dev and build again, or write frames to f%%03d.png");
}

struct vgk_gif *vgk_gif_new(struct vgk_error *error) {
    refuse(error);
    return NULL;
}

void vgk_gif_free(struct vgk_gif *gif) {
    (void)gif;
}

bool vgk_gif_add_frame(struct vgk_gif *gif, FILE *file, const struct vgk_image *frame,
                       double duration_s, struct vgk_error *error) {
    (void)gif, (void)file, (void)frame, (void)duration_s;
    return refuse(error);
}

bool vgk_gif_finish(struct vgk_gif *gif, struct vgk_error *error) {
    (void)gif;
    return refuse(error);
}
