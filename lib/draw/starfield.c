#include <vgakit/starfield.h>

static inline void fill_row(int width, int y, vgk_rgb444 *row) {
    for (int x = 0; x < width; x++)
        row[x] = vgk_starfield_pixel(x, y);
}

#if defined(__x86_64__) && defined(__linux__)
/* The oldest x86-64 cannot multiply 32-bit lanes, so the same loop is compiled again for AVX2. */
__attribute__((target("avx2"), flatten)) static void fill_row_avx2(int width, int y,
                                                                   vgk_rgb444 *row) {
    fill_row(width, y, row);
}
#define FILL_ROW (__builtin_cpu_supports("avx2") ? fill_row_avx2 : fill_row)
#else
#define FILL_ROW fill_row
#endif

void vgk_starfield_row(int width, int y, vgk_rgb444 *row) {
    FILL_ROW(width, y, row);
}
