#include "os/input.h"
#include "os/pipe.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WAIT_MS = 50 };

static void start(struct vgk_input *input, const char *path, int descriptor, bool owned) {
    struct stat facts;
    *input = (struct vgk_input){.path = path, .descriptor = descriptor, .owned = owned};
    input->regular = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode);
    input->size = input->regular ? (uint64_t)facts.st_size : 0;
    if (!input->regular)
        vgk_os_widen_pipe(descriptor);
}

bool vgk_input_open(struct vgk_input *input, const char *path, struct vgk_error *error) {
    if (strcmp(path, "-") == 0) {
        vgk_input_borrow(input, "standard input", stdin);
        return true;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return vgk_fail_errno(error, path, "open");
    start(input, path, descriptor, true);
    return true;
}

void vgk_input_borrow(struct vgk_input *input, const char *path, FILE *stream) {
    start(input, path, fileno(stream), false);
}

bool vgk_input_read(struct vgk_input *input, char *to, size_t room, size_t *got,
                    struct vgk_error *error) {
    while (!input->abandoned) {
        struct pollfd waited = {.fd = input->descriptor, .events = POLLIN};
        if (!input->regular && poll(&waited, 1, WAIT_MS) == 0)
            continue;
        ssize_t count = read(input->descriptor, to, room);
        if (count >= 0) {
            *got = (size_t)count;
            input->bytes_read += *got;
            return true;
        }
        if (errno != EINTR && errno != EAGAIN)
            return vgk_fail_errno(error, input->path, "read");
    }
    return vgk_fail(error, "%s: reading was stopped", input->path);
}

bool vgk_input_read_at(struct vgk_input *input, uint64_t offset, void *to, size_t size,
                       struct vgk_error *error) {
    errno = EIO; /* for a file that has shrunk */
    input->bytes_read += size;
    return pread(input->descriptor, to, size, (off_t)offset) == (ssize_t)size ||
           vgk_fail_errno(error, input->path, "read");
}

void vgk_input_close(struct vgk_input *input) {
    if (input->owned)
        close(input->descriptor);
    input->owned = false;
}
