#include "play/raster.h"

bool vgk_playback_check(const struct vgk_playback *playback, struct vgk_error *error) {
    if (playback->until_ps > VGK_PLAYBACK_MAX_PS) {
        vgk_fail(error, "the run is longer than the limit of 12 hours");
        return vgk_hint(error, "end it by 720min");
    }
    if (playback->from_ps > playback->until_ps) {
        vgk_fail(error, "the recording would start at %gs, after the run's end at %gs",
                 (double)playback->from_ps / 1e12, (double)playback->until_ps / 1e12);
        return vgk_hint(error, "both times count from power-up");
    }
    return true;
}

struct vgk_raster vgk_raster_of(const struct vgk_playback *playback) {
    const struct vgk_system_info *info = vgk_system_describe(playback->player.system.id);
    const struct vgk_mode *mode = vgk_mode_find(info->mode);
    uint64_t pixel_clocks = info->clock_hz / mode->pixel_clock_hz;
    return (struct vgk_raster){
        .mode = mode,
        .clock_hz = info->clock_hz,
        .pixel_clocks = pixel_clocks,
        .frame_clocks = pixel_clocks * mode->h.total * mode->v.total,
        .from = vgk_player_clock_at(&playback->player, playback->from_ps),
        .until = vgk_player_clock_at(&playback->player, playback->until_ps),
    };
}

void vgk_raster_report(const struct vgk_playback *playback, const struct vgk_raster *raster,
                       uint64_t clock) {
    if (playback->progress && clock > raster->from && clock <= raster->until)
        playback->progress((double)(clock - raster->from) / (double)(raster->until - raster->from),
                           (clock - raster->from) / raster->frame_clocks);
}

bool vgk_playback_record(const struct vgk_playback *playback, struct vgk_recording *recording,
                         struct vgk_error *error) {
    struct vgk_raster raster = vgk_raster_of(playback);
    struct vgk_image frame = {};
    if (!vgk_playback_check(playback, error) ||
        !vgk_image_reserve(&frame, raster.mode->h.active, raster.mode->v.active, error))
        return false;
    struct vgk_player player = playback->player;
    uint64_t start = vgk_recording_wants_every_frame(recording) ? raster.from : raster.until;
    bool added;
    do {
        uint64_t end = (start / raster.frame_clocks + 1) * raster.frame_clocks;
        end = end < raster.until ? end : raster.until;
        vgk_player_run_to(&player, end);
        vgk_system_frame(&player.system, frame.pixels);
        double duration_s = (double)(end - start) / (double)raster.clock_hz;
        added = vgk_recording_add_frame(recording, &frame, duration_s, error);
        vgk_raster_report(playback, &raster, end);
        start = end;
    } while (added && start < raster.until);
    vgk_image_free(&frame);
    return added;
}
