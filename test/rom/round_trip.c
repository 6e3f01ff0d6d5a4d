/* Seeded memories go through every file format, and seeded pictures through a ROM and back. */
#include "support/suite.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/preview.h>
#include <vgakit/rom.h>

static struct vgk_error error;

static struct vgk_memory random_memory(uint64_t *seed, size_t depth, int width) {
    struct vgk_memory memory = {};
    ck_assert(vgk_words_init(&memory.words, depth, width, &error));
    size_t stride = vgk_words_stride(&memory.words);
    for (size_t i = 0; i < depth * stride; i++) {
        int unused = i % stride == stride - 1 ? -width & 7 : 0;
        memory.words.bytes[i] = (uint8_t)((random_next(seed) & 255) >> unused);
    }
    return memory;
}

static void check_format(const struct vgk_memory *memory, enum vgk_memory_format format) {
    const struct vgk_words *words = &memory->words;
    bool names_width =
        format == VGK_MEMORY_COE || format == VGK_MEMORY_MIF || format == VGK_MEMORY_MI;
    const struct vgk_memory_desc desc = {.width = names_width ? 0 : words->width};
    struct vgk_memory again;
    char *text = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    ck_assert(vgk_memory_write(file, memory, format, &error));
    ck_assert_int_eq(fclose(file), 0);
    const char *path = format == VGK_MEMORY_RAW ? "words.bin" : "words";
    ck_assert_msg(vgk_memory_parse(path, text, size, &desc, &again, &error), "%s", error.message);
    ck_assert_int_eq(again.words.width, words->width);
    ck_assert_uint_eq(again.words.depth, words->depth);
    ck_assert_uint_eq(again.holes + again.unknowns, 0);
    ck_assert(memcmp(again.words.bytes, words->bytes, words->depth * vgk_words_stride(words)) == 0);
    vgk_memory_free(&again);
    free(text);
}

START_TEST(words_of_any_width_survive) {
    uint64_t seed = (uint64_t)_i;
    for (int width = 1; width <= 2040; width += width < 130 ? 1 : 191) {
        size_t depth = width % 7 ? (size_t)random_between(&seed, 2, 300) : 1;
        struct vgk_memory memory = random_memory(&seed, depth, width);
        check_format(&memory, _i);
        vgk_memory_free(&memory);
    }
}

/* Intel HEX changes its kind of address record past 1 Mi words. */
START_TEST(deep_memories_survive) {
    uint64_t seed = (uint64_t)_i;
    struct vgk_memory memory = random_memory(&seed, 140000, 12);
    check_format(&memory, _i);
    vgk_memory_free(&memory);
    memory = random_memory(&seed, _i == VGK_MEMORY_INTEL_HEX ? 1100000 : 3, 9);
    check_format(&memory, _i);
    vgk_memory_free(&memory);
}

START_TEST(sizes_past_the_limits_are_refused) {
    struct vgk_words words;
    ck_assert(!vgk_words_init(&words, VGK_WORDS_MAX_DEPTH + 1, 1, &error));
    ck_assert(!vgk_words_init(&words, 1, VGK_WORDS_MAX_WIDTH + 1, &error));
    ck_assert(!vgk_words_init(&words, VGK_WORDS_MAX_DEPTH, 33, &error));
    ck_assert(!vgk_words_init(&words, UINT64_MAX, INT64_MAX, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "past the size limit"));
}

static struct vgk_rom_desc random_desc(uint64_t *seed) {
    struct vgk_rom_desc desc = {.dither = random_between(seed, 0, 2)};
    if (random_between(seed, 0, 1))
        desc.colors = random_between(seed, 4, 256);
    if (random_between(seed, 0, 1))
        desc.pack_bits = random_between(seed, 16, 100);
    if (random_between(seed, 0, 2)) {
        desc.tile = (struct vgk_size){random_between(seed, 1, 3), random_between(seed, 1, 3)};
        desc.dedupe = random_between(seed, 0, 1);
        desc.flips = random_between(seed, 0, 1);
    }
    static const char *const formats[] = {"rgb444", "bgr444", "argb4444"};
    vgk_color_format_parse(formats[random_between(seed, 0, 2)], &desc.color, &error);
    return desc;
}

static void draw_rom(const struct vgk_rom *rom, struct vgk_image *image) {
    struct vgk_palette palette = {.count = (int)rom->palette.words.depth};
    for (int i = 0; i < palette.count; i++)
        palette.colors[i] = vgk_color_decode(&rom->palette.layout.color,
                                             (uint32_t)vgk_words_get(&rom->palette.words, i));
    ck_assert(vgk_preview(&rom->pixels, palette.count ? &palette : nullptr,
                          rom->map.words.depth ? &rom->map : nullptr, image, &error));
}

START_TEST(pixel_art_comes_back_from_any_layout) {
    static const vgk_argb colors[] = {0x00000000, 0xFFFF00FF, 0xFF1188EE, 0xFF000000};
    for (uint64_t round = 0, seed = 7; round < 300; round++) {
        struct vgk_rom_desc desc = random_desc(&seed);
        struct vgk_picture picture = {.name = round % 2 ? "art" : nullptr};
        struct vgk_image shown = {};
        struct vgk_rom rom;
        vgk_argb pixels[18 * 18];
        int width = 6 * random_between(&seed, 1, 3), height = 6 * random_between(&seed, 1, 3);
        ck_assert(vgk_image_reserve(&picture.image, width, height, &error));
        for (int i = 0; i < width * height; i++)
            picture.image.pixels[i] = pixels[i] = colors[random_between(&seed, 0, 3)];
        ck_assert_msg(vgk_rom_convert(&picture, 1, &desc, &rom, &error), "%s", error.message);
        draw_rom(&rom, &shown);
        ck_assert(shown.width == width && shown.height == height);
        int wrong = 0;
        for (int i = 0; i < width * height; i++)
            wrong += pixels[i] != (shown.pixels[i] >> 24 ? shown.pixels[i] : 0);
        ck_assert_int_eq(wrong, 0);
        vgk_image_free(&shown);
        vgk_rom_free(&rom);
    }
}

void test_suite(TCase *tests) {
    tcase_add_loop_test(tests, words_of_any_width_survive, 0, VGK_MEMORY_MEM_BINARY + 1);
    tcase_add_loop_test(tests, deep_memories_survive, 0, VGK_MEMORY_MEM_BINARY + 1);
    tcase_add_test(tests, sizes_past_the_limits_are_refused);
    tcase_add_test(tests, pixel_art_comes_back_from_any_layout);
}
