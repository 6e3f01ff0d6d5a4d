/* A live window with keys and sound, for play and sim. */
#ifndef VGAKIT_TOOLS_WINDOW_H
#define VGAKIT_TOOLS_WINDOW_H

#include <vgakit/image.h>

struct window;

/* Keys go by their place, under SDL's names for a US keyboard: "Left", "Space", "A", "1". */
typedef void window_key_handler(void *user, const char *key, bool pressed);

/* Without SDL2, or without a display, the error says so. */
struct window *window_open(const char *title, int width, int height, struct vgk_error *error);

/* nullptr is allowed. */
void window_close(struct window *window);

/* The picture's size may change from one call to the next. It does not wait for the display. */
bool window_show(struct window *window, const struct vgk_image *picture, struct vgk_error *error);

/* Hands over the keys that changed. False once the user has closed the window or hit Escape. */
bool window_poll(struct window *window, window_key_handler *handler, void *user);

/* Sleeps for at most this long, and less when a key changes. */
void window_wait(struct window *window, double seconds);

/* Mono sound. Until it has started, samples are dropped. */
bool window_start_sound(struct window *window, int rate_hz, struct vgk_error *error);
void window_play_sound(struct window *window, const int16_t *samples, size_t count);

#endif
