/* The signals whose names speak of video, with single pins and buses gathered into colors. */
#ifndef VGAKIT_WAVE_CLUES_H
#define VGAKIT_WAVE_CLUES_H

#include "wave/bits.h"
#include "wave/meaning.h"

constexpr int VGK_MAX_CLUES = 48;

struct vgk_clue {
    struct vgk_meaning meaning;
    struct vgk_bit bit;            /* of a sync, an enable or a clock */
    struct vgk_part_bits color[3]; /* of a color */
};

/* The best clues of one kind, by merit and then in the order of the signals. */
struct vgk_clue_list {
    size_t count;
    struct vgk_clue at[VGK_MAX_CLUES];
};

struct vgk_clues {
    struct vgk_signal_list signals;
    struct vgk_clue_list hsyncs, vsyncs, colors, enables, clocks;
    bool has_counters; /* so the signals are more than a design's ports */
};

/* The caller frees the result. */
struct vgk_clues *vgk_clues_gather(struct vgk_signal_list signals, struct vgk_error *error);

#endif
