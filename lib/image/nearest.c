#include "image/nearest.h"
#include <string.h>

constexpr int CELL_SIDE = 16;

void vgk_nearest_init(struct vgk_nearest *nearest, const struct vgk_palette *palette) {
    memset(nearest->cells, 0, sizeof nearest->cells);
    nearest->listed = 0;
    nearest->count = 0;
    nearest->all_opaque = true;
    for (int i = 0; i < palette->count; i++) {
        vgk_argb color = palette->colors[i];
        if (color >> 24 == 0)
            continue;
        for (int channel = 0; channel < 3; channel++)
            nearest->channels[channel][nearest->count] = (int16_t)vgk_channel(color, channel);
        nearest->all_opaque &= color >= VGK_OPAQUE;
        nearest->colors[nearest->count] = color;
        nearest->indexes[nearest->count++] = (uint8_t)i;
    }
}

/* Leaves out each entry that the one nearest to the cell's middle beats in the whole cell. How much
 * nearer one color is than another changes in a straight line, so a corner decides that. */
struct vgk_cell vgk_nearest_list(struct vgk_nearest *nearest, unsigned cell) {
    int16_t low[3];
    int32_t distances[VGK_PALETTE_MAX_COLORS], best = INT32_MAX;
    for (int channel = 0; channel < 3; channel++)
        low[channel] = (int16_t)((cell >> 4 * channel & 15) * CELL_SIDE);
    for (int i = 0; i < nearest->count; i++) {
        int32_t distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            int16_t offset =
                (int16_t)(nearest->channels[channel][i] - low[channel] - CELL_SIDE / 2);
            distance += offset * offset;
        }
        distances[i] = distance;
        best = (distance << 8 | i) < best ? distance << 8 | i : best;
    }
    int winner = best & 255;
    for (int i = 0; i < nearest->count; i++) {
        int16_t apart = 0;
        for (int channel = 0; channel < 3; channel++) {
            int16_t step =
                (int16_t)(nearest->channels[channel][i] - nearest->channels[channel][winner]);
            apart = (int16_t)(apart + (step < 0 ? -step : step));
        }
        distances[i] -= CELL_SIDE * apart;
    }
    struct vgk_cell listed = {nearest->listed, 0};
    for (int i = 0; i < nearest->count; i++)
        // cppcheck-suppress uninitvar ; the loops above have the same bound
        if (distances[i] <= best >> 8)
            nearest->lists[listed.start + listed.count++] = (uint8_t)i;
    nearest->listed += listed.count;
    return nearest->cells[cell] = listed;
}

int vgk_nearest_among_all(const struct vgk_nearest *nearest, vgk_argb color) {
    uint32_t best = UINT32_MAX;
    for (int i = 0; i < nearest->count; i++) {
        uint32_t ranked = vgk_color_distance(color, nearest->colors[i]) << 8 | (uint32_t)i;
        best = ranked < best ? ranked : best;
    }
    return nearest->indexes[best & 255];
}
