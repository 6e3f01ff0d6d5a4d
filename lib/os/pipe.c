#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ
#include "os/pipe.h"
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

void vgk_os_widen_pipe([[maybe_unused]] int descriptor) {
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
#endif
}

bool vgk_os_make_pipe(int ends[2], int inherited) {
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[!inherited], F_SETFD, FD_CLOEXEC);
    vgk_os_widen_pipe(ends[0]);
    return true;
}

bool vgk_os_send(int descriptor, const void *data, size_t size) {
    for (const char *at = data, *end = at + size; at < end;) {
        ssize_t sent = write(descriptor, at, (size_t)(end - at));
        if (sent < 0 && errno != EINTR)
            return false;
        at += sent < 0 ? 0 : sent;
    }
    return true;
}

size_t vgk_os_receive(int descriptor, void *data, size_t size) {
    ssize_t got;
    while ((got = read(descriptor, data, size)) < 0 && errno == EINTR) {
    }
    return got < 0 ? 0 : (size_t)got;
}

void vgk_os_close(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}
