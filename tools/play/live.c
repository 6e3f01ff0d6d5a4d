/* Playing in a window. The system follows the wall clock, so a slow display only drops frames. */
#include "keys.h"
#include "play.h"
#include "window.h"
#include <vgakit/os.h>

constexpr double FRAME_S = 1.0 / 60;
constexpr uint64_t MICROSECOND_PS = 1'000'000;
constexpr int MAX_SAMPLES = VGK_SOUND_RATE_HZ / 10;

/* Silence that goes first, so that a late frame does not leave the sound card with nothing. */
constexpr int LEAD_SAMPLES = VGK_SOUND_RATE_HZ / 25;

struct live {
    struct window *window;
    const struct vgk_system_info *info;
    struct vgk_player player;
    struct vgk_script *script;
    struct vgk_image picture;
    double start_s;
    uint64_t now_ps, next_sample;
    bool sound_on, failed;
    struct vgk_error *error;
};

/* Always a later clock than the call before, so that a key never comes before what has been run. */
static void read_time(struct live *live) {
    uint64_t wall_ps = (uint64_t)((vgk_os_seconds() - live->start_s) * 1e6) * MICROSECOND_PS;
    live->now_ps = wall_ps > live->now_ps ? wall_ps : live->now_ps + MICROSECOND_PS;
}

static void run_to_now(struct live *live) {
    int16_t samples[MAX_SAMPLES];
    size_t count = 0;
    uint64_t end = live->sound_on ? vgk_sound_samples_in(live->now_ps) + 1 : 0;
    if (end > live->next_sample + MAX_SAMPLES)
        live->next_sample = end - MAX_SAMPLES;
    while (live->next_sample < end)
        samples[count++] = vgk_player_sample(&live->player, live->next_sample++);
    if (count > 0)
        window_play_sound(live->window, samples, count);
    vgk_player_run_to(&live->player, vgk_player_clock_at(&live->player, live->now_ps));
}

static void take_key(void *user, const char *key, bool pressed) {
    struct live *live = user;
    read_time(live);
    struct vgk_script_event event = {.time_ps = live->now_ps};
    if (keys_translate(&live->player.system, key, pressed, &event))
        live->failed |= !vgk_script_insert(live->script, event, live->error);
    run_to_now(live);
}

static bool show(struct live *live) {
    int width = live->info->width, height = live->info->height;
    vgk_system_frame(&live->player.system, live->picture.pixels);
    struct vgk_panel panel = vgk_system_panel(&live->player.system);
    vgk_argb *pixel = live->picture.pixels + (size_t)width * (size_t)height;
    for (int y = 0; y < live->picture.height - height; y++)
        for (int x = 0; x < width; x++)
            *pixel++ = vgk_rgb444_widen(vgk_panel_pixel(&panel, width, x, y));
    return window_show(live->window, &live->picture, live->error);
}

static void start_sound(struct live *live) {
    static const int16_t silence[LEAD_SAMPLES];
    struct vgk_error cause;
    live->sound_on = window_start_sound(live->window, VGK_SOUND_RATE_HZ, &cause);
    if (live->sound_on)
        window_play_sound(live->window, silence, LEAD_SAMPLES);
    else
        cli_note("%s", cause.message);
}

static bool run_window(struct live *live) {
    if (live->info->has_sound)
        start_sound(live);
    fprintf(stderr, "Keys for %s:\n%s  Escape       quit\n", live->info->name,
            keys_help(live->player.system.id));
    live->start_s = vgk_os_seconds();
    double frame_due_s = live->start_s;
    while (window_poll(live->window, take_key, live) && !live->failed) {
        read_time(live);
        run_to_now(live);
        double now_s = vgk_os_seconds();
        if (now_s >= frame_due_s) {
            if (!show(live))
                return false;
            frame_due_s = (now_s - frame_due_s < FRAME_S ? frame_due_s : now_s) + FRAME_S;
        }
        window_wait(live->window, frame_due_s - vgk_os_seconds());
    }
    read_time(live);
    return !live->failed;
}

bool play_live(struct vgk_playback *playback, struct vgk_script *script, struct vgk_error *error) {
    struct live live = {
        .info = vgk_system_describe(playback->player.system.id),
        .player = playback->player,
        .script = script,
        .error = error,
    };
    bool has_panel = vgk_system_panel(&live.player.system).digit_count > 0;
    int height = live.info->height + (has_panel ? VGK_PANEL_HEIGHT : 0);
    char title[32];
    snprintf(title, sizeof title, "vgakit %s", live.info->name);
    live.window = window_open(title, live.info->width, height, error);
    if (!live.window)
        return vgk_hint(error, "%s, or give --until TIME to run with no window", error->hint);
    bool played =
        vgk_image_reserve(&live.picture, live.info->width, height, error) && run_window(&live);
    window_close(live.window);
    vgk_image_free(&live.picture);
    playback->until_ps = live.now_ps;
    return played;
}
