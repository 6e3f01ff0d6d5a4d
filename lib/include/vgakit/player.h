/* Runs a reference system through a script. Time t is the moment after floor(t * clock_hz) edges,
 * so the next edge is the first to see an event. Every value lasts at least one clock, even where
 * the script replaces it at the same time. A player may be copied. Part of vgakit-core. */
#ifndef VGAKIT_PLAYER_H
#define VGAKIT_PLAYER_H

#include <vgakit/system.h>

VGK_BEGIN_DECLS

struct vgk_player {
    struct vgk_system system;
    uint64_t clock; /* edges so far */

    /* The rest is private. */
    const struct vgk_script *script;
    size_t next_event;
    uint32_t unseen_inputs;
};

/* The script names the system's inputs and must outlive the player. It may gain later events. */
VGK_API void vgk_player_init(struct vgk_player *player, enum vgk_system_id id,
                             const struct vgk_script *script);

VGK_API uint64_t vgk_player_clock_at(const struct vgk_player *player, uint64_t time_ps);

/* Does nothing for a clock that has passed. */
VGK_API void vgk_player_run_to(struct vgk_player *player, uint64_t clock);

/* Runs to the time of a sample, counted from power-up, and gives the sound there. */
#define VGK_SOUND_RATE_HZ 48000
VGK_API int16_t vgk_player_sample(struct vgk_player *player, uint64_t sample);

/* How many whole sample periods fit in a time. */
VGK_API uint64_t vgk_sound_samples_in(uint64_t time_ps);

VGK_END_DECLS

#endif
