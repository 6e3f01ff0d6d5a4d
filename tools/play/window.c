/* SDL2 brings dozens of libraries with it, so it is loaded when a window opens and never linked. */
#include "window.h"
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/os_library.h>

#define LIBRARY_FILE "libSDL2-2.0.so.0"

/* clang-format off */
#define SDL_FUNCTIONS(X) \
    X(CreateRenderer) X(CreateTexture) X(CreateWindow) X(DestroyRenderer) X(DestroyTexture) \
    X(DestroyWindow) X(GetCurrentVideoDriver) X(GetError) X(GetQueuedAudioSize) \
    X(GetScancodeName) X(InitSubSystem) X(OpenAudioDevice) X(PauseAudioDevice) X(PollEvent) \
    X(QueueAudio) X(Quit) X(RenderClear) X(RenderCopy) X(RenderPresent) X(RenderSetLogicalSize) \
    X(SetHint) X(SetWindowSize) X(UpdateTexture) X(WaitEventTimeout)
/* clang-format on */

#define POINTER(name) typeof(SDL_##name) *(name);
#define LOOKUP(name) {"SDL_" #name, &sdl.name},

static struct {
    SDL_FUNCTIONS(POINTER)
} sdl;

struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    int width, height; /* of the picture */
    SDL_AudioDeviceID sound;
    size_t sound_rate_hz;
    bool closed;
};

static bool fail_display(struct vgk_error *error, const char *cause) {
    vgk_fail(error, "cannot open a window: %s", cause);
    return vgk_hint(error, "run this on a desktop");
}

static bool start_video(struct vgk_error *error) {
    const struct vgk_os_function functions[] = {SDL_FUNCTIONS(LOOKUP)};
    if (!vgk_os_load_library(LIBRARY_FILE, "libsdl2-2.0-0", functions, VGK_COUNT(functions), error))
        return false;
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (sdl.InitSubSystem(SDL_INIT_VIDEO) != 0)
        return fail_display(error, sdl.GetError());
    /* With no display, SDL falls back on a driver that shows nothing and takes no keys. */
    const char *driver = sdl.GetCurrentVideoDriver();
    bool blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    return !blind || getenv("SDL_VIDEODRIVER") || fail_display(error, "there is no display");
}

static bool create(struct window *window, const char *title, struct vgk_error *error) {
    window->frame = sdl.CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                     window->width, window->height, SDL_WINDOW_RESIZABLE);
    if (window->frame)
        window->renderer = sdl.CreateRenderer(window->frame, -1, 0);
    return window->renderer || fail_display(error, sdl.GetError());
}

struct window *window_open(const char *title, int width, int height, struct vgk_error *error) {
    struct window *window = malloc(sizeof *window);
    if (!window) {
        vgk_fail_memory(error);
        return nullptr;
    }
    *window = (struct window){.width = width, .height = height};
    if (start_video(error) && create(window, title, error))
        return window;
    window_close(window);
    return nullptr;
}

void window_close(struct window *window) {
    if (!window)
        return;
    if (window->texture)
        sdl.DestroyTexture(window->texture);
    if (window->renderer)
        sdl.DestroyRenderer(window->renderer);
    if (window->frame)
        sdl.DestroyWindow(window->frame);
    if (sdl.Quit)
        sdl.Quit();
    free(window);
}

static bool fit(struct window *window, int width, int height) {
    bool resized = width != window->width || height != window->height;
    if (window->texture && !resized)
        return true;
    if (window->texture)
        sdl.DestroyTexture(window->texture);
    if (resized)
        sdl.SetWindowSize(window->frame, width, height);
    window->width = width;
    window->height = height;
    window->texture = sdl.CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
    return window->texture && sdl.RenderSetLogicalSize(window->renderer, width, height) == 0;
}

bool window_show(struct window *window, const struct vgk_image *picture, struct vgk_error *error) {
    int pitch = picture->width * (int)sizeof *picture->pixels;
    if (!fit(window, picture->width, picture->height) ||
        sdl.UpdateTexture(window->texture, nullptr, picture->pixels, pitch) != 0 ||
        sdl.RenderClear(window->renderer) != 0 ||
        sdl.RenderCopy(window->renderer, window->texture, nullptr, nullptr) != 0) {
        vgk_fail(error, "cannot draw in the window: %s", sdl.GetError());
        return vgk_hint(error, "set SDL_RENDER_DRIVER=software");
    }
    sdl.RenderPresent(window->renderer);
    return true;
}

bool window_poll(struct window *window, window_key_handler *handler, void *user) {
    SDL_Event event;
    while (sdl.PollEvent(&event)) {
        bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (event.type == SDL_QUIT || (is_key && event.key.keysym.sym == SDLK_ESCAPE))
            window->closed = true;
        else if (is_key && !event.key.repeat && handler)
            handler(user, sdl.GetScancodeName(event.key.keysym.scancode),
                    event.type == SDL_KEYDOWN);
    }
    return !window->closed;
}

void window_wait(struct window *window, double seconds) {
    if (!window->closed && seconds > 0)
        sdl.WaitEventTimeout(nullptr, (int)(seconds * 1000) + 1);
}

bool window_start_sound(struct window *window, int rate_hz, struct vgk_error *error) {
    SDL_AudioSpec spec = {.freq = rate_hz, .format = AUDIO_S16SYS, .channels = 1, .samples = 1024};
    if (sdl.InitSubSystem(SDL_INIT_AUDIO) == 0)
        window->sound = sdl.OpenAudioDevice(nullptr, 0, &spec, nullptr, 0);
    if (!window->sound)
        return vgk_fail(error, "cannot play sound: %s", sdl.GetError());
    window->sound_rate_hz = (size_t)rate_hz;
    sdl.PauseAudioDevice(window->sound, 0);
    return true;
}

void window_play_sound(struct window *window, const int16_t *samples, size_t count) {
    /* A sound card has a clock of its own. Where it is slow, its queue must not grow into a lag. */
    size_t max_bytes = window->sound_rate_hz / 10 * sizeof *samples;
    if (window->sound && sdl.GetQueuedAudioSize(window->sound) < max_bytes)
        sdl.QueueAudio(window->sound, samples, (Uint32)(count * sizeof *samples));
}
