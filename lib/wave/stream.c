#include "wave/stream.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { LOOK_AHEAD_BYTES = 1 << 16 };

struct file_stream {
    struct vgk_stream stream;
    struct vgk_input input;
    FILE *copy;
};

static bool fill_from_file(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                           struct vgk_error *error) {
    return vgk_input_read(stream->input, to, room, got, error);
}

static void release_file(struct vgk_stream *stream) {
    const struct file_stream *file = (struct file_stream *)stream;
    if (file->copy)
        fclose(file->copy);
    else if (stream->input)
        vgk_input_close(stream->input);
}

static const struct vgk_stream_kind file_kind = {fill_from_file, release_file};

struct vgk_stream *vgk_stream_open(const char *path, struct vgk_error *error) {
    struct vgk_stream *stream = nullptr;
    struct file_stream *file = vgk_stream_push(&stream, &file_kind, sizeof *file, error);
    if (!file)
        return nullptr;
    stream->input = &file->input;
    if (!vgk_input_open(&file->input, path, error)) {
        vgk_stream_close(stream);
        return nullptr;
    }
    stream->path = file->input.path;
    return stream;
}

static bool make_copy(struct file_stream *file, struct vgk_error *error) {
    struct vgk_stream *original = file->stream.below;
    bool written = (file->copy = tmpfile()) != nullptr;
    for (size_t size = 1; written && size;) {
        struct vgk_span bytes;
        if (!vgk_stream_peek(original, 1, &bytes, error))
            return false;
        size = vgk_span_size(bytes);
        written = fwrite(bytes.start, 1, size, file->copy) == size;
        vgk_stream_skip(original, size);
    }
    return (written && fflush(file->copy) == 0) ||
           vgk_fail_errno(error, original->path, "make a temporary copy");
}

struct vgk_input *vgk_stream_as_file(struct vgk_stream **top, struct vgk_error *error) {
    struct vgk_input *input = (*top)->input;
    if (input && input->owned && input->regular)
        return input;
    struct file_stream *file = vgk_stream_push(top, &file_kind, sizeof *file, error);
    if (!file || !make_copy(file, error))
        return nullptr;
    vgk_input_borrow(&file->input, file->stream.path, file->copy);
    return file->stream.input = &file->input;
}

void *vgk_stream_push(struct vgk_stream **top, const struct vgk_stream_kind *kind, size_t bytes,
                      struct vgk_error *error) {
    struct vgk_stream *stream = calloc(1, bytes);
    if (!stream) {
        vgk_fail_memory(error);
        return nullptr;
    }
    stream->kind = kind;
    stream->below = *top;
    stream->path = *top ? (*top)->path : nullptr;
    *top = stream;
    return stream;
}

void vgk_stream_close(struct vgk_stream *stream) {
    while (stream) {
        struct vgk_stream *below = stream->below;
        if (stream->kind->release)
            stream->kind->release(stream);
        free(stream->ahead);
        free(stream);
        stream = below;
    }
}

void vgk_stream_abandon(struct vgk_stream *stream) {
    for (; stream; stream = stream->below)
        if (stream->input)
            stream->input->abandoned = true;
}

static bool fill(struct vgk_stream *stream, char *to, size_t room, size_t *size,
                 struct vgk_error *error) {
    size_t got = 0;
    if (!stream->kind->fill(stream, to + *size, room - *size, &got, error))
        return false;
    *size += got;
    stream->ended = got == 0;
    return true;
}

/* Moves the bytes that wait to an offset in a buffer of at least the given size. */
static bool move_ahead(struct vgk_stream *stream, size_t offset, size_t size,
                       struct vgk_error *error) {
    size_t held = stream->end - stream->start;
    if (!VGK_RESERVE(stream->ahead, stream->capacity, size + LOOK_AHEAD_BYTES, error))
        return false;
    memmove(stream->ahead + offset, stream->ahead + stream->start, held);
    stream->start = offset;
    stream->end = offset + held;
    return true;
}

bool vgk_stream_peek(struct vgk_stream *stream, size_t wanted, struct vgk_span *bytes,
                     struct vgk_error *error) {
    if (stream->end - stream->start < wanted && !stream->ended) {
        if (!move_ahead(stream, 0, wanted, error))
            return false;
        while (stream->end < wanted && !stream->ended)
            if (!fill(stream, stream->ahead, wanted + LOOK_AHEAD_BYTES, &stream->end, error))
                return false;
    }
    *bytes = stream->ahead
                 ? (struct vgk_span){stream->ahead + stream->start, stream->ahead + stream->end}
                 : (struct vgk_span){"", ""};
    return true;
}

bool vgk_stream_read(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                     struct vgk_error *error) {
    size_t held = stream->end - stream->start;
    *got = held < room ? held : room;
    if (*got)
        memcpy(to, stream->ahead + stream->start, *got);
    stream->start += *got;
    while (*got < room && !stream->ended)
        if (!fill(stream, to, room, got, error))
            return false;
    return true;
}

bool vgk_stream_unread(struct vgk_stream *stream, struct vgk_span bytes, struct vgk_error *error) {
    size_t size = vgk_span_size(bytes);
    if (size == 0)
        return true;
    if (stream->start < size &&
        !move_ahead(stream, size, size + stream->end - stream->start, error))
        return false;
    stream->start -= size;
    memcpy(stream->ahead + stream->start, bytes.start, size);
    return true;
}

bool vgk_stream_was_cut_off(const struct vgk_stream *stream) {
    while (stream && !stream->cut_off)
        stream = stream->below;
    return stream != nullptr;
}
