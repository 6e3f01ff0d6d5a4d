#include "base/array.h"
#include "os/input.h"
#include <stdlib.h>
#include <vgakit/os.h>

enum { FIRST_READ_BYTES = 1 << 16 };

static bool refuse_size(const char *path, size_t limit_bytes, struct vgk_error *error) {
    vgk_fail(error, "%s: larger than the limit of %.4g MiB", path, (double)limit_bytes / (1 << 20));
    return vgk_hint(error, "check that it is the right file, or split it");
}

/* Reads one byte past the limit at the most, and leaves room for a NUL. */
static bool read_all(struct vgk_input *input, size_t limit_bytes, struct vgk_bytes *bytes,
                     struct vgk_error *error) {
    if (input->size > limit_bytes)
        return refuse_size(input->path, limit_bytes, error);
    size_t capacity = 0, expected = input->regular ? (size_t)input->size : FIRST_READ_BYTES;
    for (size_t got = 1; got > 0; bytes->size += got) {
        if (bytes->size > limit_bytes)
            return refuse_size(input->path, limit_bytes, error);
        size_t needed = (bytes->size > expected ? bytes->size : expected) + 2;
        if (!vgk_array_reserve(&bytes->data, &capacity, needed, 1, error))
            return false;
        size_t room = capacity - 1 - bytes->size, allowed = limit_bytes - bytes->size;
        if (!vgk_input_read(input, bytes->data + bytes->size, room <= allowed ? room : allowed + 1,
                            &got, error))
            return false;
    }
    bytes->data[bytes->size] = '\0';
    return true;
}

bool vgk_os_read_file(const char *path, size_t limit_bytes, struct vgk_bytes *bytes,
                      struct vgk_error *error) {
    *bytes = (struct vgk_bytes){};
    struct vgk_input input;
    if (!vgk_input_open(&input, path, error))
        return false;
    bool done = read_all(&input, limit_bytes, bytes, error);
    vgk_input_close(&input);
    if (!done) {
        free(bytes->data);
        *bytes = (struct vgk_bytes){};
    }
    return done;
}
