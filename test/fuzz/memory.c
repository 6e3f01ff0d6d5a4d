/* Reads a memory file. Words that were read must survive each format, and must draw or be refused.
 * The first byte picks what the caller knows of the file. */
#include "support/fuzz.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/preview.h>
#include <vgakit/rom_module.h>

/* A few bytes can declare a large memory, which would only slow the search. */
enum { MAX_CHECKED_BYTES = 1024 };

static size_t size_of(const struct vgk_words *words) {
    return words->depth * vgk_words_stride(words);
}

static void check_round_trip(const struct vgk_memory *memory, enum vgk_memory_format format) {
    struct vgk_error error;
    struct vgk_memory again;
    char *text = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    bool written = vgk_memory_write(file, memory, format, &error);
    fclose(file);
    const struct vgk_memory_desc desc = {.radix = format == VGK_MEMORY_MEM_BINARY ? 2 : 16,
                                         .width = memory->words.width};
    if (written) {
        if (!vgk_memory_parse("again", text, size, &desc, &again, &error) ||
            again.words.depth != memory->words.depth ||
            memcmp(again.words.bytes, memory->words.bytes, size_of(&memory->words)) != 0)
            abort();
        vgk_memory_free(&again);
    }
    free(text);
}

static void use(struct vgk_memory *memory, unsigned choice) {
    static const enum vgk_memory_format formats[] = {VGK_MEMORY_MEM,       VGK_MEMORY_COE,
                                                     VGK_MEMORY_MIF,       VGK_MEMORY_MI,
                                                     VGK_MEMORY_INTEL_HEX, VGK_MEMORY_MEM_BINARY};
    struct vgk_error error;
    struct vgk_image image = {};
    char *text = nullptr;
    size_t size = 0;
    check_round_trip(memory, formats[choice % VGK_COUNT(formats)]);
    FILE *file = open_memstream(&text, &size);
    const struct vgk_rom_module_desc desc = {.language = choice % 4, .sprite = choice & 4};
    vgk_rom_module_write(file, memory, &desc, &error);
    fclose(file);
    free(text);
    vgk_layout_guess(memory);
    vgk_preview(memory, nullptr, nullptr, &image, &error);
    vgk_image_free(&image);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const struct vgk_memory_desc descs[] = {
        {},           {.radix = 2},  {.radix = 16},        {.width = 9},
        {.width = 1}, {.width = 70}, {.likely_width = 12}, {.likely_width = 6}};
    if (size == 0)
        return 0;
    struct vgk_error error = {};
    struct vgk_memory memory;
    const char *path = data[0] & 128 ? "case.bin" : "case.mem";
    if (!vgk_memory_parse(path, data + 1, size - 1, &descs[data[0] % 8], &memory, &error)) {
        if (strncmp(error.message, path, strlen(path)) != 0 || !error.hint[0])
            abort();
        return 0;
    }
    if (size_of(&memory.words) <= MAX_CHECKED_BYTES)
        use(&memory, data[0] / 8 % 16);
    vgk_memory_free(&memory);
    return 0;
}
