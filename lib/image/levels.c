#include "image/levels.h"

void vgk_levels_init(struct vgk_levels *levels, const struct vgk_color_format *format,
                     bool truncate) {
    levels->is_gray = format->kind != VGK_COLOR_RGB;
    levels->has_alpha = vgk_color_format_has_alpha(format);
    for (unsigned value = 0; value < 256; value++) {
        uint32_t word = vgk_color_encode(format, value * 0x01010101u, truncate);
        vgk_argb shown = vgk_color_decode(format, word);
        for (int channel = 0; channel < 4; channel++) {
            uint32_t mask = (1u << format->channel_bits[channel]) - 1;
            levels->words[channel][value] = word & mask << format->channel_shift[channel];
            levels->shown[channel][value] = (uint8_t)(shown >> 8 * channel);
        }
    }
}
