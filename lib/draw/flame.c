#include <vgakit/flame.h>

#define TAPER_WIDTH 16
#define TAPER_LENGTH 24

/* What is left of a length in this frame: at least 1, and never the same in two frames in a row
 * unless the flame is tiny. */
static int flicker(int length, uint32_t frame) {
    int twelfths = (int)(frame % 5 * 2 % 5);
    int cut = (length * twelfths + 11) / 12;
    return cut < length ? length - cut : 1;
}

static bool taper_covers(struct vgk_point at, uint32_t frame) {
    int length = flicker(TAPER_LENGTH, frame);
    int from_axis =
        at.x < VGK_SPRITE_SIDE / 2 ? VGK_SPRITE_SIDE / 2 - 1 - at.x : at.x - VGK_SPRITE_SIDE / 2;
    return from_axis * length < TAPER_WIDTH / 2 * (length - at.y);
}

/* The rows must hold a set bit. */
static bool row_burns(const uint32_t *rows, int row, uint32_t frame) {
    int first = 0, last = VGK_SPRITE_SIDE - 1;
    while (!rows[first])
        first++;
    while (!rows[last])
        last--;
    return row < first + flicker(last - first + 1, frame);
}

bool vgk_flame_covers(const struct vgk_flame *flame, const struct vgk_sprite *ship, int x, int y) {
    struct vgk_point ahead = vgk_orient_ahead(ship->orient), at;
    struct vgk_sprite square = {flame->rows, ship->x - ahead.x * VGK_SPRITE_SIDE,
                                ship->y - ahead.y * VGK_SPRITE_SIDE, ship->orient};
    if (!vgk_sprite_locate(&square, x, y, &at))
        return false;
    if (!flame->rows)
        return taper_covers(at, flame->frame);
    return vgk_sprite_covers(&square, x, y) && row_burns(flame->rows, at.y, flame->frame);
}
