/* What the parts of the VCD reader share. */
#ifndef VGAKIT_WAVE_VCD_H
#define VGAKIT_WAVE_VCD_H

#include "wave/source.h"

static inline bool vgk_vcd_is_space(char letter) {
    return (unsigned char)letter <= ' ';
}

/* An identifier's bytes, its last one lowest. Past eight, the earlier ones are hashed into the top
 * six bytes, so that every key shows how its identifier ends. */
static inline uint64_t vgk_vcd_key(struct vgk_span identifier) {
    uint64_t key = 0, hash = 0;
    for (const char *at = identifier.start; at < identifier.end; at++) {
        hash = (hash + (key >> 56)) * UINT64_C(0x9E3779B97F4A7C15);
        key = key << 8 | (unsigned char)*at;
    }
    return key ^ (hash & ~UINT64_C(0xFFFF));
}

/* Takes the header off the source's stream. */
bool vgk_vcd_open(struct vgk_source *source, struct vgk_error *error);

/* Reads the digits after a "#", with any fraction dropped. Returns their end, or nullptr. */
const char *vgk_vcd_parse_time(const char *digits, uint64_t *time);

/* Parses any layout that the standard allows, word by word. */
bool vgk_vcd_parse_words(struct vgk_block *block);

/* Gives the same changes several times as fast, by finding the watched lines with vector
 * instructions. It declines, with false, unless each line is one time or one change. */
bool vgk_vcd_skim(struct vgk_block *block);

#endif
