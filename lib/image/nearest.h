/* Finds the palette entry that is nearest to a color. The color cube is cut into cells, and a cell
 * lists, once it is first asked, the few entries that can be nearest to anything in it. */
#ifndef VGAKIT_IMAGE_NEAREST_H
#define VGAKIT_IMAGE_NEAREST_H

#include <vgakit/image.h>

constexpr int VGK_NEAREST_CELLS = 4096;

struct vgk_nearest {
    int count;
    bool all_opaque;
    vgk_argb colors[VGK_PALETTE_MAX_COLORS];
    uint8_t indexes[VGK_PALETTE_MAX_COLORS];
    int16_t channels[3][VGK_PALETTE_MAX_COLORS];
    struct vgk_cell {
        uint32_t start, count;
    } cells[VGK_NEAREST_CELLS];
    uint32_t listed;
    uint8_t lists[VGK_NEAREST_CELLS * VGK_PALETTE_MAX_COLORS];
};

/* Entries with an alpha of 0 are never found, and there must be another. The first of equals wins.
 */
void vgk_nearest_init(struct vgk_nearest *nearest, const struct vgk_palette *palette);

struct vgk_cell vgk_nearest_list(struct vgk_nearest *nearest, unsigned cell);
int vgk_nearest_among_all(const struct vgk_nearest *nearest, vgk_argb color);

static inline int vgk_channel(vgk_argb color, int channel) {
    return (int)(color >> 8 * channel & 255);
}

static inline uint32_t vgk_rgb_distance(vgk_argb one, vgk_argb other) {
    int blue = vgk_channel(one, 0) - vgk_channel(other, 0);
    int green = vgk_channel(one, 1) - vgk_channel(other, 1);
    int red = vgk_channel(one, 2) - vgk_channel(other, 2);
    return (uint32_t)(blue * blue + green * green + red * red);
}

/* Squared. Alpha counts as much as the three colors together. */
static inline uint32_t vgk_color_distance(vgk_argb one, vgk_argb other) {
    int alpha = vgk_channel(one, 3) - vgk_channel(other, 3);
    return vgk_rgb_distance(one, other) + (uint32_t)(3 * alpha * alpha);
}

static inline int vgk_nearest_find(struct vgk_nearest *nearest, vgk_argb color) {
    if (!nearest->all_opaque)
        return vgk_nearest_among_all(nearest, color);
    unsigned place = (color >> 12 & 0xF00) | (color >> 8 & 0xF0) | (color >> 4 & 0xF);
    struct vgk_cell cell = nearest->cells[place];
    if (!cell.count)
        cell = vgk_nearest_list(nearest, place);
    const uint8_t *list = nearest->lists + cell.start;
    uint32_t best = UINT32_MAX;
    for (uint32_t i = 0; i < cell.count; i++) {
        uint32_t ranked = vgk_rgb_distance(color, nearest->colors[list[i]]) << 8 | list[i];
        best = ranked < best ? ranked : best;
    }
    return nearest->indexes[best & 255];
}

#endif
