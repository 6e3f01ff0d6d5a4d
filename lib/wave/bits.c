#include "wave/bits.h"

#include <string.h>

bool vgk_bits_add_signal(struct vgk_bit_list *bits, struct vgk_signal_list signals, size_t signal) {
    int width = signals.at[signal].width;
    if (width < 1 || width > (int)VGK_COUNT(bits->at) - bits->count)
        return false;
    for (int position = width - 1; position >= 0; position--)
        bits->at[bits->count++] = (struct vgk_bit){signal, position};
    return true;
}

struct vgk_part_bits vgk_bits_part(const struct vgk_bit_list *bits, int first, int count) {
    struct vgk_part_bits part = {.count = count < 8 ? count : 8};
    memcpy(part.bits, bits->at + first, (size_t)part.count * sizeof *part.bits);
    return part;
}

bool vgk_bits_unpack(const struct vgk_bit_list *bits, struct vgk_part_bits color[3]) {
    static const struct {
        int total, unused, widths[3];
    } uneven[] = {{8, 0, {3, 3, 2}}, {16, 0, {5, 6, 5}}, {32, 8, {8, 8, 8}}};
    int third = bits->count / 3, first = 0;
    const int even[3] = {third, third, third}, *widths = bits->count % 3 ? nullptr : even;
    for (size_t i = 0; i < VGK_COUNT(uneven); i++) {
        if (uneven[i].total == bits->count) {
            widths = uneven[i].widths;
            first = uneven[i].unused;
        }
    }
    if (bits->count == 1) {
        color[0] = color[1] = color[2] = vgk_bits_part(bits, 0, 1);
        return true;
    }
    if (!widths)
        return false;
    for (int i = 0; i < 3; first += widths[i++])
        color[i] = vgk_bits_part(bits, first, widths[i]);
    return bits->count > 0;
}

bool vgk_bits_unpack_tiny_tapeout(const struct vgk_bit_list *bits, struct vgk_part_bits color[3]) {
    for (int i = 0; bits->count == 8 && i < 3; i++)
        color[i] = (struct vgk_part_bits){2, {bits->at[7 - i], bits->at[3 - i]}};
    return bits->count == 8;
}
