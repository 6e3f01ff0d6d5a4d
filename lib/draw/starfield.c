#include <vgakit/starfield.h>

void vgk_starfield_row(int width, int y, vgk_rgb444 *row) {
    for (int x = 0; x < width; x++)
        row[x] = vgk_starfield_pixel(x, y);
}
