/* rotate-sprite MASK  prints what the library's sprite covers with these rows: a digit a pixel, row
 * by row, for each of the four orientations */
#include <stdlib.h>
#include <vgakit/memory_file.h>
#include <vgakit/sprite.h>

int main(int argc, char **argv) {
    struct vgk_error error;
    struct vgk_memory mask;
    uint32_t rows[VGK_SPRITE_SIDE];
    if (argc != 2 || !vgk_memory_read(argv[1], nullptr, &mask, &error))
        return EXIT_FAILURE;
    for (size_t y = 0; y < VGK_SPRITE_SIDE; y++)
        rows[y] = y < mask.words.depth ? (uint32_t)vgk_words_get(&mask.words, y) : 0;
    vgk_memory_free(&mask);
    for (struct vgk_sprite sprite = {.rows = rows}; sprite.orient < 4; sprite.orient++)
        for (int i = 0; i < VGK_SPRITE_SIDE * VGK_SPRITE_SIDE; i++)
            putchar('0' + vgk_sprite_covers(&sprite, i % VGK_SPRITE_SIDE, i / VGK_SPRITE_SIDE));
    return EXIT_SUCCESS;
}
