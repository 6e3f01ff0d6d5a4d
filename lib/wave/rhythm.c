#include "wave/rhythm.h"

enum { PULSE_TRAIN_CYCLES = 16 };

/* A run's first cycle only sets the length: start-up may have bent it. */
static void add_cycle(struct vgk_rhythm *rhythm, uint64_t ticks, uint64_t slack_ticks) {
    uint64_t usual = rhythm->usual_ticks, miss = ticks > usual ? ticks - usual : usual - ticks;
    if (!usual || miss > usual / 32 + slack_ticks) {
        rhythm->usual_ticks = ticks;
        rhythm->run = (struct vgk_run){};
        return;
    }
    rhythm->steady_cycles++;
    rhythm->run.cycles++;
    rhythm->run.ticks += ticks;
    rhythm->run.high_ticks += rhythm->phase_ticks[1];
    if (rhythm->run.cycles > rhythm->longest.cycles)
        rhythm->longest = rhythm->run;
}

static void add_edge(struct vgk_rhythm *rhythm, uint64_t time, bool rising, uint64_t slack_ticks) {
    if (rhythm->edges++)
        rhythm->phase_ticks[!rising] = time - rhythm->edge_time;
    rhythm->edge_time = time;
    if (!rising)
        return;
    if (rhythm->rises++)
        add_cycle(rhythm, time - rhythm->rise_time, slack_ticks);
    rhythm->rise_time = time;
}

void vgk_rhythm_set(struct vgk_rhythm *rhythm, uint64_t time, enum vgk_level level,
                    uint64_t slack_ticks) {
    enum vgk_level next = rhythm->next_level;
    if (time != rhythm->next_time && next != rhythm->level && next != VGK_LEVEL_UNKNOWN) {
        if (rhythm->level != VGK_LEVEL_UNKNOWN)
            add_edge(rhythm, rhythm->next_time, next == VGK_LEVEL_HIGH, slack_ticks);
        rhythm->level = next;
    }
    rhythm->next_time = time;
    rhythm->next_level = level;
}

double vgk_rhythm_period_ticks(const struct vgk_rhythm *rhythm) {
    const struct vgk_run *run = &rhythm->longest;
    return run->cycles ? (double)run->ticks / (double)run->cycles : 0;
}

double vgk_rhythm_duty(const struct vgk_rhythm *rhythm) {
    const struct vgk_run *run = &rhythm->longest;
    double high = run->cycles ? (double)run->high_ticks / (double)run->ticks : 0;
    return high < 0.5 ? high : 1 - high;
}

bool vgk_rhythm_pulses_high(const struct vgk_rhythm *rhythm) {
    return rhythm->longest.high_ticks < rhythm->longest.ticks / 2;
}

bool vgk_rhythm_is_pulse_train(const struct vgk_rhythm *rhythm) {
    return rhythm->longest.cycles >= PULSE_TRAIN_CYCLES && vgk_rhythm_duty(rhythm) < 0.35;
}
