#include <vgakit/player.h>

#define MILLION UINT64_C(1000000)

void vgk_player_init(struct vgk_player *player, enum vgk_system_id id,
                     const struct vgk_script *script) {
    *player = (struct vgk_player){.script = script};
    vgk_system_init(&player->system, id);
}

/* floor(time_ps * hz / 10^12), in parts that cannot overflow. */
static uint64_t periods_in(uint64_t time_ps, uint64_t hz) {
    uint64_t time_us = time_ps / MILLION;
    uint64_t fraction = time_us % MILLION * hz + time_ps % MILLION * hz / MILLION;
    return time_us / MILLION * hz + fraction / MILLION;
}

uint64_t vgk_player_clock_at(const struct vgk_player *player, uint64_t time_ps) {
    return periods_in(time_ps, vgk_system_describe(player->system.id)->clock_hz);
}

uint64_t vgk_sound_samples_in(uint64_t time_ps) {
    return periods_in(time_ps, VGK_SOUND_RATE_HZ);
}

static void advance_to(struct vgk_player *player, uint64_t clock) {
    if (clock <= player->clock)
        return;
    vgk_system_advance(&player->system, clock - player->clock);
    player->clock = clock;
    player->unseen_inputs = 0;
}

void vgk_player_run_to(struct vgk_player *player, uint64_t clock) {
    for (; player->next_event < player->script->count; player->next_event++) {
        const struct vgk_script_event *event = &player->script->events[player->next_event];
        bool changes = event->value != vgk_system_input(&player->system, event->input);
        uint32_t changed = changes ? 1u << event->input : 0;
        uint64_t due = vgk_player_clock_at(player, event->time_ps);
        if (due <= player->clock)
            due = player->clock + ((player->unseen_inputs & changed) != 0);
        if (due > clock)
            break;
        advance_to(player, due);
        vgk_system_set_input(&player->system, event->input, (unsigned)event->value);
        player->unseen_inputs |= changed;
    }
    advance_to(player, clock);
}

int16_t vgk_player_sample(struct vgk_player *player, uint64_t sample) {
    uint64_t hz = vgk_system_describe(player->system.id)->clock_hz;
    vgk_player_run_to(player, sample / VGK_SOUND_RATE_HZ * hz +
                                  sample % VGK_SOUND_RATE_HZ * hz / VGK_SOUND_RATE_HZ);
    return vgk_system_sound(&player->system);
}
