/* Tells a memory file's format, and takes its reader through both passes. */
#include "rom/comment.h"
#include "rom/reader.h"
#include <stdlib.h>
#include <string.h>
#include <vgakit/os.h>
#include <vgakit/path.h>

constexpr int SNIFFED_BYTES = 512;

static bool is_any(struct vgk_span name, const char *const *words, size_t count) {
    while (count > 0 && !vgk_span_is(name, words[count - 1]))
        count--;
    return count > 0;
}

static enum vgk_memory_format tell_format(struct vgk_reader reader) {
    static const char *const mi_settings[] = {"file_format", "address_depth", "data_width"};
    static const char *const mif_settings[] = {"depth", "width", "address_radix", "data_radix",
                                               "content"};
    bool after_hash = false;
    for (; vgk_reader_skip_space(&reader), vgk_reader_take(&reader, '#'); after_hash = true) {
        if (is_any(vgk_reader_name(&reader), mi_settings, VGK_COUNT(mi_settings)))
            return VGK_MEMORY_MI;
        vgk_reader_skip_line(&reader);
    }
    int first = vgk_reader_peek(&reader);
    if (first == ':' && !after_hash)
        return VGK_MEMORY_INTEL_HEX;
    if (first == ';')
        return VGK_MEMORY_COE;
    if (first == '%' || vgk_reader_sees(&reader, '-', '-') ||
        is_any(vgk_reader_name(&reader), mif_settings, VGK_COUNT(mif_settings)))
        return VGK_MEMORY_MIF;
    vgk_reader_skip_space(&reader);
    return vgk_reader_peek(&reader) == '=' ? VGK_MEMORY_COE : VGK_MEMORY_MEM;
}

static int64_t choose_width(const struct vgk_reader *reader) {
    if (reader->desc.width)
        return reader->desc.width;
    if (reader->own_width)
        return reader->own_width;
    return reader->desc.likely_width ? reader->desc.likely_width : reader->longest_bits;
}

static bool fill_words(struct vgk_reader *reader, bool (*read)(struct vgk_reader *),
                       struct vgk_memory *memory) {
    if (!vgk_words_init(&memory->words, reader->depth, choose_width(reader), reader->error))
        return vgk_fail_at(reader->error, "%s", reader->path);
    uint8_t *states = calloc(memory->words.depth, 1);
    if (!states)
        return vgk_fail_memory(reader->error);
    reader->words = &memory->words;
    reader->states = states;
    reader->at = reader->text.start;
    bool filled = read(reader);
    size_t holes = 0, unknowns = 0;
    for (size_t i = 0; filled && i < memory->words.depth; i++) {
        holes += states[i] == VGK_WORD_HOLE;
        unknowns += states[i] == VGK_WORD_UNKNOWN;
    }
    memory->holes = holes;
    memory->unknowns = unknowns;
    free(states);
    return filled;
}

static bool refuse_empty(const char *path, bool has_text, struct vgk_error *error) {
    vgk_fail(error, "%s: %s", path, has_text ? "the file holds no words" : "the file is empty");
    return vgk_hint(error, "check the step that made it");
}

static bool parse_text(struct vgk_reader *reader, struct vgk_memory *memory) {
    static bool (*const readers[])(struct vgk_reader *) = {
        [VGK_MEMORY_MEM] = vgk_read_readmem, [VGK_MEMORY_COE] = vgk_read_coe,
        [VGK_MEMORY_MIF] = vgk_read_mif,     [VGK_MEMORY_INTEL_HEX] = vgk_read_intel_hex,
        [VGK_MEMORY_MI] = vgk_read_mi,
    };
    reader->at = reader->text.start;
    enum vgk_memory_format format = tell_format(*reader);
    int width = 0;
    vgk_comment_read(reader->text, &memory->layout, &width);
    reader->own_width = width;
    if (!readers[format](reader))
        return false;
    if (!reader->depth)
        return refuse_empty(reader->path, true, reader->error);
    memory->format = reader->radix == 2 ? VGK_MEMORY_MEM_BINARY : format;
    return fill_words(reader, readers[format], memory);
}

static bool parse_raw(const struct vgk_reader *reader, const uint8_t *data, size_t size,
                      struct vgk_memory *memory) {
    int width = choose_width(reader) ? (int)choose_width(reader) : 8;
    size_t stride = ((size_t)width + 7) / 8;
    if (size % stride) {
        vgk_fail(reader->error, "%s: %zu bytes do not divide into words of %zu bytes", reader->path,
                 size, stride);
        return vgk_hint(reader->error, "check --width and --color");
    }
    if (!vgk_words_init(&memory->words, size / stride, width, reader->error))
        return vgk_fail_at(reader->error, "%s", reader->path);
    for (size_t top = stride - 1; width % 8 && top < size; top += stride) {
        if (data[top] >> width % 8) {
            vgk_fail(reader->error, "%s: the word at byte %zu does not fit in %d bits",
                     reader->path, top + 1 - stride, width);
            return vgk_hint(reader->error, "check --width and --color; low bytes come first");
        }
    }
    memcpy(memory->words.bytes, data, size);
    memory->format = VGK_MEMORY_RAW;
    return true;
}

static bool has_control_bytes(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (data[i] < ' ' && vgk_byte_classes[data[i]] != VGK_CLASS_SPACE)
            return true;
    return false;
}

/* A .bin may be text for $readmemb, which is lines that read without a fault. */
static bool is_raw(const struct vgk_reader *reader, const char *data, size_t size) {
    if (!vgk_path_has_extension(reader->path, "bin"))
        return false;
    if (has_control_bytes((const uint8_t *)data, size) || !memchr(data, '\n', size))
        return true;
    struct vgk_reader trial = *reader;
    if (!vgk_text_open(reader->path, data, size, &trial.text, reader->error))
        return true;
    trial.at = trial.text.start;
    trial.desc.radix = 16;
    if (size > 32 && tell_format(trial) != VGK_MEMORY_MEM)
        return false;
    return !vgk_read_readmem(&trial) || trial.depth < 2;
}

static bool parse_any(struct vgk_reader *reader, const char *data, size_t size,
                      struct vgk_memory *memory) {
    if (size == 0)
        return refuse_empty(reader->path, false, reader->error);
    if (is_raw(reader, data, size))
        return parse_raw(reader, (const uint8_t *)data, size, memory);
    if (!vgk_text_open(reader->path, data, size, &reader->text, reader->error))
        return false;
    if (!has_control_bytes((const uint8_t *)data, size < SNIFFED_BYTES ? size : SNIFFED_BYTES))
        return parse_text(reader, memory);
    vgk_fail(reader->error, "%s: not a PNG picture or a memory file in text", reader->path);
    return vgk_hint(reader->error, "save a picture as PNG, and give raw bytes a name with .bin");
}

bool vgk_memory_parse(const char *path, const void *data, size_t size,
                      const struct vgk_memory_desc *desc, struct vgk_memory *memory,
                      struct vgk_error *error) {
    struct vgk_reader reader = {.path = path, .error = error};
    if (desc)
        reader.desc = *desc;
    *memory = (struct vgk_memory){};
    if (parse_any(&reader, data, size, memory))
        return true;
    vgk_memory_free(memory);
    return false;
}

bool vgk_memory_read(const char *path, const struct vgk_memory_desc *desc,
                     struct vgk_memory *memory, struct vgk_error *error) {
    struct vgk_bytes bytes;
    *memory = (struct vgk_memory){};
    if (!vgk_os_read_file(path, VGK_MEMORY_FILE_MAX_BYTES, &bytes, error))
        return false;
    bool read = vgk_memory_parse(path, bytes.data, bytes.size, desc, memory, error);
    free(bytes.data);
    return read;
}

void vgk_memory_free(struct vgk_memory *memory) {
    vgk_words_free(&memory->words);
    *memory = (struct vgk_memory){};
}
