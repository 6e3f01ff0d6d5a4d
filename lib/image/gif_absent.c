/* Stands in for gif.c in a build without giflib. */
#include "image/gif.h"

static bool refuse(struct vgk_error *error) {
    vgk_fail(error, "this build cannot write GIF, because it was made without giflib");
    return vgk_hint(error, "install libgif-dev and build again, or write frames to f%%03d.png");
}

struct vgk_gif *vgk_gif_new(struct vgk_error *error) {
    refuse(error);
    return nullptr;
}

void vgk_gif_free(struct vgk_gif *) {
}

bool vgk_gif_add_frame(struct vgk_gif *, FILE *, const struct vgk_image *, double,
                       struct vgk_error *error) {
    return refuse(error);
}

bool vgk_gif_finish(struct vgk_gif *, struct vgk_error *error) {
    return refuse(error);
}
