#include "play/raster.h"

#define WAV_HEADER_BYTES 44
#define SAMPLE_BYTES 2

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
    struct vgk_image frame = {0};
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

static void put_number(FILE *file, uint32_t value, int bytes) {
    for (; bytes > 0; bytes--, value >>= 8)
        putc((int)(value & 0xFF), file);
}

static void put_wav_header(FILE *file, uint32_t data_bytes) {
    enum { FORMAT_BYTES = 16, PCM = 1, CHANNELS = 1 };
    fputs("RIFF", file);
    put_number(file, WAV_HEADER_BYTES - 8 + data_bytes, 4);
    fputs("WAVEfmt ", file);
    put_number(file, FORMAT_BYTES, 4);
    put_number(file, PCM, 2);
    put_number(file, CHANNELS, 2);
    put_number(file, VGK_SOUND_RATE_HZ, 4);
    put_number(file, VGK_SOUND_RATE_HZ * SAMPLE_BYTES, 4);
    put_number(file, SAMPLE_BYTES, 2);
    put_number(file, 8 * SAMPLE_BYTES, 2);
    fputs("data", file);
    put_number(file, data_bytes, 4);
}

bool vgk_playback_write_wav(const struct vgk_playback *playback, FILE *file,
                            struct vgk_error *error) {
    if (!vgk_playback_check(playback, error))
        return false;
    struct vgk_player player = playback->player;
    bool has_sound = vgk_system_describe(player.system.id)->has_sound;
    uint64_t sample = vgk_sound_samples_in(playback->from_ps);
    uint64_t end = vgk_sound_samples_in(playback->until_ps);
    put_wav_header(file, (uint32_t)((end - sample) * SAMPLE_BYTES));
    for (; sample < end && !ferror(file); sample++)
        put_number(file, has_sound ? (uint16_t)vgk_player_sample(&player, sample) : 0,
                   SAMPLE_BYTES);
    return true;
}
