/* Stands in for window.c in a build without SDL2. */
#include "window.h"

static bool refuse(struct vgk_error *error) {
    vgk_fail(error, "this build cannot open a window, because it was made without SDL2");
    return vgk_hint(error, "install libsdl2-dev and build again");
}

struct window *window_open(const char *title, int width, int height, struct vgk_error *error) {
    (void)title, (void)width, (void)height;
    refuse(error);
    return NULL;
}

void window_close(struct window *window) {
    (void)window;
}

bool window_show(struct window *window, const struct vgk_image *picture, struct vgk_error *error) {
    (void)window, (void)picture;
    return refuse(error);
}

bool window_poll(struct window *window, window_key_handler *handler, void *user) {
    (void)window, (void)handler, (void)user;
    return false;
}

void window_wait(struct window *window, double seconds) {
    (void)window, (void)seconds;
}

bool window_start_sound(struct window *window, int rate_hz, struct vgk_error *error) {
    (void)window, (void)rate_hz;
    return refuse(error);
}

void window_play_sound(struct window *window, const int16_t *samples, size_t count) {
    (void)window, (void)samples, (void)count;
}
