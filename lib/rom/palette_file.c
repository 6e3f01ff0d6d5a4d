#include "base/text.h"
#include "image/histogram.h"
#include "rom/guess.h"
#include "rom/key.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>
#include <vgakit/palette_file.h>
#include <vgakit/png_file.h>

#define SEPARATORS " \t,\""
#define LEVEL_SEPARATORS SEPARATORS ";"

static bool refuse_count(struct vgk_error *error) {
    vgk_fail(error, "the palette has more than %d colors", VGK_PALETTE_MAX_COLORS);
    return vgk_hint(error, "shorten it, or give --colors N to have a palette chosen");
}

static bool add_color(struct vgk_palette *palette, vgk_argb color, struct vgk_error *error) {
    if (palette->count == VGK_PALETTE_MAX_COLORS)
        return refuse_count(error);
    palette->colors[palette->count++] = color;
    return true;
}

/* In a picture, transparent pixels make one entry, which comes first. */
static bool parse_png(const void *data, size_t size, struct vgk_palette *palette,
                      struct vgk_error *error) {
    struct vgk_image image = {};
    bool read = vgk_png_decode(data, size, &image, palette, error);
    if (read && !palette->count) {
        if (vgk_image_least_alpha(&image) == 0)
            palette->colors[palette->count++] = 0;
        for (size_t i = 0; i < vgk_image_pixel_count(&image); i++)
            image.pixels[i] = image.pixels[i] >> 24 ? image.pixels[i] : 0;
        read = vgk_colors_collect(palette, &image, nullptr, VGK_PALETTE_MAX_COLORS) ||
               refuse_count(error);
    }
    vgk_image_free(&image);
    return read;
}

static bool parse_digits(struct vgk_span word, int radix, uint32_t *value) {
    char text[9] = {};
    size_t size = vgk_span_size(word);
    if (size == 0 || size >= sizeof text)
        return false;
    memcpy(text, word.start, size);
    *value = (uint32_t)strtoul(text, nullptr, radix);
    return strspn(text, radix == 16 ? "0123456789abcdefABCDEF" : "0123456789") == size;
}

static bool starts_with(struct vgk_span text, const char *start) {
    size_t size = strlen(start);
    return vgk_span_size(text) >= size &&
           vgk_span_is((struct vgk_span){text.start, text.start + size}, start);
}

/* Three levels, or four after "Channels: RGBA", and then a name. */
static bool parse_levels(struct vgk_span line, int channels, vgk_argb *color) {
    uint32_t levels[4] = {0, 0, 0, 255};
    struct vgk_span word;
    for (int i = 0; i < channels; i++)
        if (!vgk_text_next_word(&line, LEVEL_SEPARATORS, &word) ||
            !parse_digits(word, 10, &levels[i]) || levels[i] > 255)
            return false;
    *color = levels[3] << 24 | levels[0] << 16 | levels[1] << 8 | levels[2];
    return true;
}

static bool is_just_three_levels(struct vgk_span line) {
    struct vgk_span word;
    int count = 0;
    for (struct vgk_span rest = line; vgk_text_next_word(&rest, LEVEL_SEPARATORS, &word);)
        count++;
    return count == 3 && parse_levels(line, 3, &(vgk_argb){});
}

/* The header lines of a list of levels, or -1 for any other text. A bare list, as a spreadsheet
 * saves it, may have a title or the names of its columns on top. */
static int level_list_header(struct vgk_span text) {
    if (starts_with(text, "GIMP Palette") || starts_with(text, "JASC-PAL"))
        return starts_with(text, "GIMP") ? 1 : 3;
    int header_lines = 0, colors = 0;
    for (struct vgk_span line;
         colors <= VGK_PALETTE_MAX_COLORS && vgk_text_next_line(&text, &line);) {
        line = vgk_span_trim(line);
        if (line.start == line.end || *line.start == '#')
            continue;
        if (is_just_three_levels(line))
            colors++;
        else if (colors > 0 || isdigit((unsigned char)*line.start) || ++header_lines > 2)
            return -1;
    }
    return colors >= 2 ? header_lines : -1;
}

/* Lists of levels, such as GIMP's and JASC's. The header has this many lines that are not blank. */
static bool parse_level_list(const char *path, struct vgk_span text, int header_lines,
                             struct vgk_palette *palette, struct vgk_error *error) {
    struct vgk_span line;
    int channels = 3;
    for (size_t number = 1; vgk_text_next_line(&text, &line); number++) {
        line = vgk_span_trim(line);
        channels += channels == 3 && vgk_span_is(line, "Channels: RGBA");
        if (line.start == line.end || *line.start == '#')
            continue;
        if (header_lines-- > 0 || starts_with(line, "Name:") || starts_with(line, "Columns:") ||
            starts_with(line, "Channels:"))
            continue;
        vgk_argb color;
        if (!parse_levels(line, channels, &color)) {
            vgk_fail(error, "%s:%zu: expected %d levels from 0 to 255", path, number, channels);
            return vgk_hint(error, "a color is a line such as '255 128 0 orange'");
        }
        if (!add_color(palette, color, error))
            return vgk_fail_at(error, "%s:%zu", path, number);
    }
    return true;
}

/* "#f80", "#ff8800", "#ff8800ff", "0xff8800", "ff8800", or under Paint.NET's ; header "ffff8800".
 */
static bool parse_hex_color(struct vgk_span word, bool has_header, vgk_argb *color) {
    bool has_hash = *word.start == '#';
    word.start += has_hash ? 1 : starts_with(word, "0x") ? 2 : 0;
    size_t digits = vgk_span_size(word);
    uint32_t value;
    if (!parse_digits(word, 16, &value))
        return false;
    *color = digits == 3   ? vgk_rgb444_widen((vgk_rgb444)value)
             : digits == 6 ? VGK_OPAQUE | value
             : has_hash    ? value >> 8 | value << 24
                           : value;
    return digits == 6 || (digits == 3 && has_hash) || (digits == 8 && (has_hash || has_header));
}

static bool opens_comment(struct vgk_span word) {
    return *word.start == ';' || starts_with(word, "//") || vgk_span_is(word, "#");
}

static bool parse_hex_list(const char *path, struct vgk_span text, struct vgk_palette *palette,
                           struct vgk_error *error) {
    struct vgk_span line, word;
    bool has_header = starts_with(vgk_span_trim(text), ";");
    for (size_t number = 1; vgk_text_next_line(&text, &line); number++) {
        while (vgk_text_next_word(&line, SEPARATORS, &word) && !opens_comment(word)) {
            vgk_argb color;
            if (!parse_hex_color(word, has_header, &color)) {
                vgk_fail(error, "%s:%zu: expected a color", path, number);
                return vgk_hint(error, "write colors as #ff8800 or ff8800, and comments after ;");
            }
            if (!add_color(palette, color, error))
                return vgk_fail_at(error, "%s:%zu", path, number);
        }
    }
    return true;
}

static bool settle_format(struct vgk_memory *memory, struct vgk_color_format likely,
                          struct vgk_error *error) {
    const struct vgk_words *words = &memory->words;
    if (memory->layout.color.kind && memory->layout.color.kind != VGK_COLOR_MASK)
        return true;
    bool suits = likely.kind && (likely.bits + 3) / 4 == (words->width + 3) / 4;
    for (size_t i = 0; suits && i < words->depth; i++)
        suits = vgk_words_get(words, i) >> likely.bits == 0;
    memory->layout.color = likely;
    if (suits || vgk_guess_color(words, &memory->layout.color))
        return true;
    vgk_fail(error, "no usual color format has %d bits", words->width);
    return vgk_hint(error, "give the palette's format with --color");
}

static bool take_words(struct vgk_memory *memory, struct vgk_color_format *format,
                       struct vgk_palette *palette, struct vgk_error *error) {
    const struct vgk_layout *layout = &memory->layout;
    if (memory->words.depth > VGK_PALETTE_MAX_COLORS)
        return refuse_count(error);
    if (!settle_format(memory, *format, error))
        return false;
    *format = layout->color;
    palette->count = (int)memory->words.depth;
    for (int i = 0; i < palette->count; i++) {
        uint32_t word = (uint32_t)vgk_words_get(&memory->words, (size_t)i);
        vgk_argb color = vgk_color_decode(format, word);
        palette->colors[i] = layout->has_key && word == layout->key ? color & ~VGK_OPAQUE : color;
    }
    return true;
}

/* Words of only 0 and 1 are binary where they are as long as the likely format has bits. Where
 * that format does not suit the file, the file is read as it is. */
static bool parse_words(const char *path, const void *data, size_t size, int likely_width,
                        struct vgk_memory *memory, struct vgk_error *error) {
    bool has_own = vgk_memory_parse(path, data, size, nullptr, memory, error);
    if (!has_own && vgk_error_is_memory(error))
        return false;
    if (has_own && memory->format != VGK_MEMORY_RAW && memory->format != VGK_MEMORY_INTEL_HEX)
        return true;
    struct vgk_memory likely;
    if (!vgk_memory_parse(path, data, size, &(struct vgk_memory_desc){.likely_width = likely_width},
                          &likely, error))
        return memory->format == VGK_MEMORY_INTEL_HEX && !vgk_error_is_memory(error);
    vgk_memory_free(memory);
    *memory = likely;
    return true;
}

static bool parse_memory(const char *path, const void *data, size_t size,
                         struct vgk_color_format *format, struct vgk_palette *palette,
                         struct vgk_error *error) {
    struct vgk_memory memory;
    bool taken = parse_words(path, data, size, format->kind ? format->bits : 12, &memory, error) &&
                 (take_words(&memory, format, palette, error) || vgk_fail_at(error, "%s", path));
    vgk_memory_free(&memory);
    return taken;
}

/* Six binary digits are a hex color too. */
static bool is_binary_list(const struct vgk_palette *palette,
                           const struct vgk_color_format *format) {
    vgk_argb digits = 0;
    for (int i = 0; i < palette->count; i++)
        digits |= palette->colors[i];
    return format->bits == 6 && (digits & 0xEEEEEEu) == 0;
}

static bool parse_any(const char *path, const void *data, size_t size,
                      struct vgk_color_format *format, struct vgk_palette *palette,
                      struct vgk_error *error) {
    struct vgk_color_format likely = *format;
    struct vgk_span text;
    vgk_color_format_parse("rgb888", format, error);
    if (vgk_png_detect(data, size))
        return parse_png(data, size, palette, error) || vgk_fail_at(error, "%s", path);
    if (vgk_text_open(path, data, size, &text, error)) {
        struct vgk_span start = vgk_span_trim(text);
        int header_lines = level_list_header(start);
        if (header_lines >= 0)
            return parse_level_list(path, text, header_lines, palette, error);
        bool is_list = parse_hex_list(path, text, palette, error);
        if (is_list && !is_binary_list(palette, &likely))
            return true;
        bool has_hash = starts_with(start, "#") && !starts_with(start, "#File_format");
        if (!is_list && (has_hash || palette->count == VGK_PALETTE_MAX_COLORS))
            return false;
    }
    *format = likely;
    return parse_memory(path, data, size, format, palette, error);
}

bool vgk_palette_parse(const char *path, const void *data, size_t size,
                       struct vgk_color_format *format, struct vgk_palette *palette,
                       struct vgk_error *error) {
    palette->count = 0;
    if (!parse_any(path, data, size, format, palette, error))
        return false;
    if (palette->count > 0)
        return true;
    vgk_fail(error, "%s: the palette has no colors", path);
    return vgk_hint(error, "list them, one a line, such as #ff8800");
}

bool vgk_palette_read(const char *path, struct vgk_color_format *format,
                      struct vgk_palette *palette, struct vgk_error *error) {
    struct vgk_bytes bytes;
    if (!vgk_os_read_file(path, VGK_PALETTE_FILE_MAX_BYTES, &bytes, error))
        return false;
    bool read = vgk_palette_parse(path, bytes.data, bytes.size, format, palette, error);
    free(bytes.data);
    return read;
}

bool vgk_palette_to_memory(const struct vgk_palette *palette, int depth,
                           const struct vgk_color_format *format, vgk_argb key,
                           struct vgk_memory *memory, struct vgk_error *error) {
    uint32_t words[VGK_PALETTE_MAX_COLORS] = {};
    size_t count = (size_t)(palette->count < depth ? palette->count : depth);
    bool needs_key = false;
    for (size_t i = 0; i < count; i++) {
        bool is_clear = palette->colors[i] >> 31 == 0 && !vgk_color_format_has_alpha(format);
        words[i] = is_clear ? VGK_CLEAR_WORD : vgk_color_encode(format, palette->colors[i], false);
        needs_key |= is_clear;
    }
    *memory = (struct vgk_memory){.layout = {.size = {depth, 1}, .color = *format}};
    if ((needs_key && !vgk_key_apply(words, count, key, false, &memory->layout, error)) ||
        !vgk_words_init(&memory->words, (uint64_t)depth, format->bits, error))
        return false;
    for (size_t i = 0; i < count; i++)
        vgk_words_set(&memory->words, i, words[i]);
    return true;
}
