#include "wave/source.h"

#include <limits.h>
#include <stdlib.h>

static bool read_index(const char **at, const char *end, int *index) {
    enum { MAX_INDEX = INT_MAX / 32 };
    bool negative = *at < end && **at == '-';
    const char *first = *at += negative;
    for (*index = 0; *at < end && vgk_is_digit(**at) && *index < MAX_INDEX; ++*at)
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
        return vgk_hint(error, VGK_DUMP_LESS_HINT);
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
    source->signals[count] =
        (struct vgk_signal){nullptr, may_be_pin ? width : 0, right, left < right};
    source->declarations[source->count++] = (struct vgk_declaration){key, (uint32_t)offset, width};
    return true;
}

bool vgk_source_open(struct vgk_source *source, const char *path, struct vgk_error *error) {
    *source = (struct vgk_source){.stream = vgk_stream_open(path, error)};
    if (!source->stream)
        return false;
    source->path = source->stream->path;
    if (!vgk_source_read_header(source, error))
        return false;
    for (size_t i = 0; i < source->count; i++)
        source->signals[i] = vgk_source_signal(source, i);
    return true;
}

void vgk_source_close(struct vgk_source *source) {
    vgk_stream_close(source->stream);
    free(source->layout);
    free(source->signals);
    free(source->declarations);
    free(source->names);
}
