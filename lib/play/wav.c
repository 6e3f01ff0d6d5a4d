/* A system's sound as a WAV file. */
#include <vgakit/playback.h>

constexpr int WAV_HEADER_BYTES = 44;
constexpr int SAMPLE_BYTES = 2;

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
