/* A file or a pipe that is read piece by piece, perhaps on another thread. */
#ifndef VGAKIT_OS_INPUT_H
#define VGAKIT_OS_INPUT_H

#include <stdatomic.h>
#include <vgakit/os.h>

struct vgk_input {
    const char *path; /* for messages */
    int descriptor;
    bool owned, regular;
    uint64_t size; /* 0 where it is unknown */
    _Atomic uint64_t bytes_read;
    atomic_bool abandoned; /* any thread may set this, and a read that waits then gives up */
};

/* "-" is standard input. */
bool vgk_input_open(struct vgk_input *input, const char *path, struct vgk_error *error);

/* Reads from a stream that nothing has been read from, and leaves it to the caller to close. */
void vgk_input_borrow(struct vgk_input *input, const char *path, FILE *stream);

/* Reads at least one byte, or none at the end. */
bool vgk_input_read(struct vgk_input *input, char *to, size_t room, size_t *got,
                    struct vgk_error *error);

/* Reads exactly these bytes of a regular file. */
bool vgk_input_read_at(struct vgk_input *input, uint64_t offset, void *to, size_t size,
                       struct vgk_error *error);
void vgk_input_close(struct vgk_input *input);

#endif
