/* Stands in for window.c in a build without SDL2. */
#include "window.h"

static bool refuse(struct vgk_error *error) {
    vgk_fail(error, "this build cannot open a window, because it was made without SDL2");
    return vgk_hint(error, "install libsdl2-dev and build again");
}

struct window *window_open(const char *, int, int, struct vgk_error *error) {
    refuse(error);
    return nullptr;
}

void window_close(struct window *) {
}

bool window_show(struct window *, const struct vgk_image *, struct vgk_error *error) {
    return refuse(error);
}

bool window_poll(struct window *, window_key_handler *, void *) {
    return false;
}

void window_wait(struct window *, double) {
}

bool window_start_sound(struct window *, int, struct vgk_error *error) {
    return refuse(error);
}

void window_play_sound(struct window *, const int16_t *, size_t) {
}
