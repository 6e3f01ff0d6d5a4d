/* Reads a palette file. One that was read must serve for a picture. The first byte picks the color
 * format that the caller expects. */
#include "support/fuzz.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/palette_file.h>
#include <vgakit/rom.h>

static void convert_with(const struct vgk_rom_desc *desc) {
    static const vgk_argb pixels[] = {0xFF000000, 0xFFFF00FF, 0x00123456, 0x90C08040};
    struct vgk_error error;
    struct vgk_picture picture = {.name = "picture"};
    struct vgk_rom rom;
    if (!vgk_image_reserve(&picture.image, 2, 2, &error))
        return;
    memcpy(picture.image.pixels, pixels, sizeof pixels);
    if (!vgk_rom_convert(&picture, 1, desc, &rom, &error))
        return;
    for (size_t i = 0; i < VGK_COUNT(pixels); i++)
        if (vgk_words_get(&rom.pixels.words, i) >= (uint64_t)desc->palette->count)
            abort();
    vgk_rom_free(&rom);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {"", "rgb444", "rgb222", "argb1555", "gray4", "argb8888"};
    if (size == 0)
        return 0;
    struct vgk_error error = {};
    struct vgk_palette palette;
    struct vgk_rom_desc desc = {.palette = &palette, .dither = data[0] / 8 % 3};
    vgk_color_format_parse(formats[data[0] % VGK_COUNT(formats)], &desc.color, &error);
    struct vgk_color_format format = desc.color;
    if (!vgk_palette_parse("case", data + 1, size - 1, &format, &palette, &error)) {
        if (strncmp(error.message, "case", 4) != 0 || !error.hint[0])
            abort();
        return 0;
    }
    if (palette.count < 1 || palette.count > VGK_PALETTE_MAX_COLORS || !format.kind)
        abort();
    convert_with(&desc);
    return 0;
}
