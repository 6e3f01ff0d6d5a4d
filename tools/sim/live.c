#include "live.h"
#include "play/window.h"
#include <math.h>
#include <vgakit/os.h>

struct live {
    struct vgk_sim *sim;
    struct vgk_monitor *monitor;
    struct vgk_error *error;
    enum vgk_view view;
    struct keys keys;
    struct window *window;
    struct vgk_image picture;
    uint64_t frames;
    double due_s;
    bool failed;
};

static void on_key(void *user, const char *key, bool pressed) {
    struct live *live = user;
    live->failed = live->failed || !keys_press(&live->keys, live->sim, key, pressed, live->error);
}

/* The window opens with the first picture, which gives its size. */
static bool show_frame(struct live *live, double frame_s) {
    if (!vgk_monitor_draw(live->monitor, live->view, &live->picture, live->error))
        return false;
    if (!live->window)
        live->window = window_open(vgk_sim_facts(live->sim)->top, live->picture.width,
                                   live->picture.height, live->error);
    if (!live->window)
        return false;
    live->due_s = fmax(live->due_s + frame_s, vgk_os_seconds() - frame_s);
    window_wait(live->window, fmax(live->due_s - vgk_os_seconds(), 0));
    return window_show(live->window, &live->picture, live->error);
}

/* Keys are read once a frame, so that the design sees even the shortest press for that long. */
static bool play(struct live *live) {
    double polled_s = 0;
    while (vgk_sim_facts(live->sim)->running && !live->failed) {
        if (!vgk_sim_step(live->sim, live->monitor, live->error))
            return false;
        struct vgk_monitor_status status = vgk_monitor_status(live->monitor);
        bool is_new = status.frames > live->frames;
        live->frames = status.frames;
        if (is_new && !show_frame(live, status.frame_s))
            return false;
        if (!live->window || (!is_new && vgk_os_seconds() < polled_s + 0.2))
            continue;
        polled_s = vgk_os_seconds();
        if (!window_poll(live->window, on_key, live))
            break;
    }
    return !live->failed;
}

bool live_play(const struct cli_args *args, struct vgk_sim *sim, struct vgk_monitor *monitor,
               struct vgk_error *error) {
    struct live live = {.sim = sim,
                        .monitor = monitor,
                        .error = error,
                        .view = cli_has(args, "raster") ? VGK_VIEW_RASTER : VGK_VIEW_PICTURE};
    if (!keys_assign(&live.keys, args, vgk_sim_facts(sim), error))
        return false;
    keys_print(&live.keys, vgk_sim_facts(sim));
    bool played = play(&live);
    window_close(live.window);
    vgk_image_free(&live.picture);
    return played;
}
