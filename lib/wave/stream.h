/* Bytes in order, with a look ahead. Streams stack: a file, a decompressor on it, and so on. */
#ifndef VGAKIT_WAVE_STREAM_H
#define VGAKIT_WAVE_STREAM_H

#include "base/text.h"
#include "os/input.h"

struct vgk_stream;

struct vgk_stream_kind {
    /* Gives at least one byte, or none at the end. */
    bool (*fill)(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                 struct vgk_error *error);
    void (*release)(struct vgk_stream *stream); /* may be nullptr */
};

/* The first member of each kind's own struct. */
struct vgk_stream {
    const struct vgk_stream_kind *kind;
    const char *path; /* for messages */
    struct vgk_stream *below;
    struct vgk_input *input; /* where this stream waits for the system, or nullptr */
    char *ahead;
    size_t start, end, capacity;
    bool ended;
    bool cut_off; /* it ended before its own format says that it should */
};

/* The path must outlive the stream. */
struct vgk_stream *vgk_stream_open(const char *path, struct vgk_error *error);

/* Puts a zeroed stream of `bytes` on top of *top. Closing the top closes them all. */
void *vgk_stream_push(struct vgk_stream **top, const struct vgk_stream_kind *kind, size_t bytes,
                      struct vgk_error *error);
void vgk_stream_close(struct vgk_stream *stream);

/* For formats that are not read in order: the file that an untouched stream is. Where it is a pipe
 * or unpacked, that is a nameless temporary copy, which is put on top and which children inherit.
 */
struct vgk_input *vgk_stream_as_file(struct vgk_stream **top, struct vgk_error *error);

/* Makes a read that waits on another thread fail. */
void vgk_stream_abandon(struct vgk_stream *stream);

/* Shows the next bytes without taking them: at least `wanted`, unless the stream ends first. They
 * stay valid until the next peek or read. */
bool vgk_stream_peek(struct vgk_stream *stream, size_t wanted, struct vgk_span *bytes,
                     struct vgk_error *error);

static inline void vgk_stream_skip(struct vgk_stream *stream, size_t peeked_bytes) {
    stream->start += peeked_bytes;
}

/* Fills all the room, unless the stream ends first. */
bool vgk_stream_read(struct vgk_stream *stream, char *to, size_t room, size_t *got,
                     struct vgk_error *error);

/* Gives back the last bytes of the latest read. */
bool vgk_stream_unread(struct vgk_stream *stream, struct vgk_span bytes, struct vgk_error *error);

bool vgk_stream_was_cut_off(const struct vgk_stream *stream);

#endif
