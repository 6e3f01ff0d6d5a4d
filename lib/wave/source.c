#include "wave/source.h"

#include "wave/layers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SNIFFED_BYTES = 1 << 16, MAX_LAYERS = 2 };

static bool read_index(const char **at, const char *end, int *index) {
    enum { MAX_INDEX = INT_MAX / 32 };
    bool negative = *at < end && **at == '-';
    const char *first = *at += negative;
    for (*index = 0; *at < end && **at >= '0' && **at <= '9' && *index < MAX_INDEX; ++*at)
        *index = *index * 10 + (**at - '0');
    *index = negative ? -*index : *index;
    return *at > first;
}

static bool cut_range(struct vgk_span *name, int *left, int *right) {
    if (name->start == name->end || name->end[-1] != ']')
        return false;
    const char *open = name->end - 1;
    while (open > name->start && *open != '[')
        open--;
    const char *at = open + 1;
    if (open == name->start || !read_index(&at, name->end, left) || *at++ != ':' ||
        !read_index(&at, name->end, right) || at != name->end - 1)
        return false;
    *name = vgk_span_trim((struct vgk_span){name->start, open});
    return true;
}

bool vgk_source_declare(struct vgk_source *source, struct vgk_span name, int width, uint64_t key,
                        bool may_be_pin, struct vgk_error *error) {
    int left, right;
    if (!cut_range(&name, &left, &right))
        left = right = 0;
    width = width < 0 ? abs(left - right) + 1 : width;
    size_t size = vgk_span_size(name), offset = source->names_size, count = source->count;
    if (count == VGK_MAX_SIGNALS || offset + size >= VGK_MAX_ALL_NAMES_BYTES) {
        vgk_fail(error, "more than the limit of %d signals, or of %d MiB for their names",
                 VGK_MAX_SIGNALS, VGK_MAX_ALL_NAMES_BYTES >> 20);
        return vgk_hint(error, "dump the top level only, as with $dumpvars(1, tb)");
    }
    if (!VGK_RESERVE(source->names, source->names_capacity, offset + size + 1, error) ||
        !VGK_RESERVE(source->signals, source->signal_capacity, count + 1, error) ||
        !VGK_RESERVE(source->declarations, source->declaration_capacity, count + 1, error))
        return false;
    for (size_t i = 0; i < size; i++)
        source->names[offset + i] =
            (char)((unsigned char)name.start[i] < ' ' ? '?' : name.start[i]);
    source->names[offset + size] = '\0';
    source->names_size += size + 1;
    source->signals[count] = (struct vgk_signal){NULL, may_be_pin ? width : 0, right, left < right};
    source->declarations[source->count++] = (struct vgk_declaration){key, (uint32_t)offset, width};
    return true;
}

#define STARTS_WITH(bytes, magic)                                                                  \
    (vgk_span_size(bytes) >= sizeof(magic) - 1 &&                                                  \
     memcmp((bytes).start, magic, sizeof(magic) - 1) == 0)

/* A header block of 329 bytes, or a whole file in a gzip wrapper. */
static bool is_fst(struct vgk_span bytes) {
    return STARTS_WITH(bytes, "\0\0\0\0\0\0\0\x01\x49") || STARTS_WITH(bytes, "\xFE\0\0\0");
}

/* Stacks streams until the top one is not packed, and shows its first bytes. */
static bool unwrap(struct vgk_stream **top, struct vgk_span *bytes, struct vgk_error *error) {
    for (int layers = 0;; layers++) {
        if (!vgk_stream_peek(*top, SNIFFED_BYTES, bytes, error))
            return false;
        bool pushed;
        if (layers == MAX_LAYERS)
            return true;
        if (STARTS_WITH(*bytes, "\x1F\x8B"))
            pushed = vgk_stream_push_unpacker(top, VGK_PACKING_GZIP, error);
        else if (STARTS_WITH(*bytes, "\xFD\x37zXZ"))
            pushed = vgk_stream_push_unpacker(top, VGK_PACKING_XZ, error);
        else if (STARTS_WITH(*bytes, "\x28\xB5\x2F\xFD") || STARTS_WITH(*bytes, "\x50\x2A\x4D\x18"))
            pushed = vgk_stream_push_unpacker(top, VGK_PACKING_ZSTD, error);
        else if (is_fst(*bytes))
            pushed = vgk_stream_push_fst(top, error);
        else
            return true;
        if (!pushed)
            return false;
    }
}

static bool read_header(struct vgk_source *source, struct vgk_error *error) {
    struct vgk_span bytes, text;
    if (!unwrap(&source->stream, &bytes, error))
        return false;
    if (!vgk_text_open(source->path, bytes.start, vgk_span_size(bytes), &text, error))
        return false;
    vgk_stream_skip(source->stream, (size_t)(text.start - bytes.start));
    if (vgk_span_size(vgk_span_trim(text)) == 0 && source->stream->ended) {
        vgk_fail(error, "%s: the file is empty", source->path);
        return vgk_hint(error, "check that the simulation ran to its end and dumped its signals");
    }
    return vgk_vcd_open(source, error);
}

bool vgk_source_open(struct vgk_source *source, const char *path, struct vgk_error *error) {
    *source = (struct vgk_source){.stream = vgk_stream_open(path, error)};
    if (!source->stream)
        return false;
    source->path = source->stream->path;
    if (!read_header(source, error))
        return false;
    for (size_t i = 0; i < source->count; i++)
        source->signals[i].name = source->names + source->declarations[i].name_offset;
    return true;
}

void vgk_source_close(struct vgk_source *source) {
    vgk_stream_close(source->stream);
    free(source->layout);
    free(source->signals);
    free(source->declarations);
    free(source->names);
}
