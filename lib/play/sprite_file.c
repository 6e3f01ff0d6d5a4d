#include <stdlib.h>
#include <vgakit/os.h>
#include <vgakit/playback.h>
#include <vgakit/png_file.h>
#include <vgakit/rom.h>

constexpr int SIDE = VGK_SPRITE_SIDE;

static bool decode_picture(const struct vgk_bytes *bytes, struct vgk_picture *picture,
                           struct vgk_error *error) {
    struct vgk_image *image = &picture->image;
    if (!vgk_png_decode(bytes->data, bytes->size, image, nullptr, error))
        return false;
    if (image->width == SIDE && image->height == SIDE)
        return true;
    vgk_fail(error, "%dx%d pixels are not a 32x32 mask", image->width, image->height);
    return vgk_hint(error, "convert it first with 'vgakit rom --color mask --resize 32x32'");
}

static bool convert_picture(const char *path, const struct vgk_bytes *bytes, struct vgk_rom *rom,
                            struct vgk_error *error) {
    struct vgk_picture picture = {.name = path};
    struct vgk_rom_desc desc = {};
    if (!vgk_color_format_parse("mask", &desc.color, error) ||
        !decode_picture(bytes, &picture, error)) {
        vgk_image_free(&picture.image);
        return vgk_fail_at(error, "%s", path);
    }
    return vgk_rom_convert(&picture, 1, &desc, rom, error) ||
           vgk_hint(error, "convert it first with 'vgakit rom --color mask', and %s", error->hint);
}

static bool take_rows(const char *path, const struct vgk_words *words, uint32_t *rows,
                      struct vgk_error *error) {
    if (words->depth != SIDE || words->width != SIDE) {
        vgk_fail(error, "%s: %zu words of %d bits are not a 32x32 mask", path, words->depth,
                 words->width);
        return vgk_hint(error,
                        "give 32 lines of 8 hex digits, as 'vgakit rom --color mask' writes them");
    }
    for (size_t y = 0; y < SIDE; y++)
        rows[y] = (uint32_t)vgk_words_get(words, y);
    return true;
}

bool vgk_sprite_read(const char *path, uint32_t rows[VGK_SPRITE_SIDE], struct vgk_error *error) {
    struct vgk_bytes bytes;
    if (!vgk_os_read_file(path, VGK_SPRITE_FILE_MAX_BYTES, &bytes, error))
        return false;
    struct vgk_rom rom = {};
    struct vgk_memory_desc desc = {.likely_width = SIDE};
    bool loaded = vgk_png_detect(bytes.data, bytes.size)
                      ? convert_picture(path, &bytes, &rom, error)
                      : vgk_memory_parse(path, bytes.data, bytes.size, &desc, &rom.pixels, error);
    free(bytes.data);
    if (!loaded)
        return false;
    bool taken = take_rows(path, &rom.pixels.words, rows, error);
    vgk_rom_free(&rom);
    return taken;
}
