/* Saves a stretch of a reference system's run as frames, as sound or as video pins. Each call runs
 * a copy of the player, so one playback serves them all. */
#ifndef VGAKIT_PLAYBACK_H
#define VGAKIT_PLAYBACK_H

#include <vgakit/pins.h>
#include <vgakit/player.h>
#include <vgakit/recording.h>

VGK_BEGIN_DECLS

/* Twelve hours, which is about what a WAV file holds. */
#define VGK_PLAYBACK_MAX_PS (UINT64_C(12) * 3600 * 1000000000000)

struct vgk_playback {
    struct vgk_player player; /* at power-up */
    uint64_t from_ps, until_ps;
    void (*progress)(double fraction, uint64_t frames); /* called once a frame, or NULL */
};

/* Refuses times out of order or past the limit. The calls that follow start with this one. */
VGK_API bool vgk_playback_check(const struct vgk_playback *playback, struct vgk_error *error);

/* Adds the picture as it stands at the end of each video frame, and last at until_ps. */
VGK_API bool vgk_playback_record(const struct vgk_playback *playback,
                                 struct vgk_recording *recording, struct vgk_error *error);

/* Mono, 16 bits, at VGK_SOUND_RATE_HZ. Write errors stay in the stream. */
VGK_API bool vgk_playback_write_wav(const struct vgk_playback *playback, FILE *file,
                                    struct vgk_error *error);

/* The video pins, with 4 bits a color. Each pixel shows the state at its own clock. Ticks are
 * picoseconds from the start of the frame that from_ps falls in. */
VGK_API bool vgk_playback_send_pins(const struct vgk_playback *playback, vgk_pins_sink *sink,
                                    void *user, struct vgk_error *error);

#define VGK_SPRITE_FILE_MAX_BYTES ((size_t)16 << 20)

/* Reads a 32x32 mask from a PNG, by the rules of `vgakit rom --color mask`, or a memory file. */
VGK_API bool vgk_sprite_read(const char *path, uint32_t rows[VGK_SPRITE_SIDE],
                             struct vgk_error *error);

VGK_END_DECLS

#endif
