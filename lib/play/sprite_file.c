#include <vgakit/memory_file.h>
#include <vgakit/playback.h>

bool vgk_sprite_read(const char *path, uint32_t rows[VGK_SPRITE_SIDE], struct vgk_error *error) {
    struct vgk_memory memory;
    struct vgk_memory_desc desc = {.likely_width = VGK_SPRITE_SIDE};
    if (!vgk_memory_read(path, &desc, &memory, error))
        return false;
    const struct vgk_words *words = &memory.words;
    bool fits = words->depth == VGK_SPRITE_SIDE && words->width == VGK_SPRITE_SIDE;
    for (size_t y = 0; fits && y < VGK_SPRITE_SIDE; y++)
        rows[y] = (uint32_t)vgk_words_get(words, y);
    if (!fits) {
        vgk_fail(error, "%s: %zu words of %d bits are not a 32x32 mask", path, words->depth,
                 words->width);
        vgk_hint(error, "give 32 lines of 8 hex digits, as 'vgakit rom --color mask' writes them");
    }
    vgk_memory_free(&memory);
    return fits;
}
