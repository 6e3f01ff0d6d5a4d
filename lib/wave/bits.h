/* Rows of bits from a list of signals, and the ways in which they pack a color. */
#ifndef VGAKIT_WAVE_BITS_H
#define VGAKIT_WAVE_BITS_H

#include <vgakit/pinout.h>

struct vgk_signal_list {
    const struct vgk_signal *at;
    size_t count;
};

/* Top bit first. */
struct vgk_bit_list {
    int count;
    struct vgk_bit at[64];
};

static inline bool vgk_same_bit(struct vgk_bit a, struct vgk_bit b) {
    return a.signal == b.signal && a.position == b.position;
}

/* Adds all of a signal's bits, if they fit. */
bool vgk_bits_add_signal(struct vgk_bit_list *bits, struct vgk_signal_list signals, size_t signal);

/* Keeps the top 8 of `count` bits, from the bit `first` on. */
struct vgk_part_bits vgk_bits_part(const struct vgk_bit_list *bits, int first, int count);

/* These split a bus into red, green and blue, and fail where its width fits no known packing. */
bool vgk_bits_unpack(const struct vgk_bit_list *bits, struct vgk_part_bits color[3]);
bool vgk_bits_unpack_tiny_tapeout(const struct vgk_bit_list *bits, struct vgk_part_bits color[3]);

/* Places in Tiny Tapeout's 8 bits, top first. */
enum { VGK_TINY_TAPEOUT_HSYNC = 0, VGK_TINY_TAPEOUT_VSYNC = 4 };

#endif
