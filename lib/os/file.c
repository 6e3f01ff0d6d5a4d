#include "base/array.h"
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <vgakit/os.h>

enum { FIRST_READ_BYTES = 1 << 16 };

static bool refuse_size(const char *path, size_t limit_bytes, struct vgk_error *error) {
    vgk_fail(error, "%s: larger than the limit of %.4g MiB", path, (double)limit_bytes / (1 << 20));
    return vgk_hint(error, "check that it is the right file, or split it");
}

static bool read_all(int file, const char *path, size_t limit_bytes, struct vgk_bytes *bytes,
                     struct vgk_error *error) {
    struct stat facts;
    size_t capacity = 0, expected = FIRST_READ_BYTES;
    if (fstat(file, &facts) == 0 && S_ISREG(facts.st_mode)) {
        if ((uint64_t)facts.st_size > limit_bytes)
            return refuse_size(path, limit_bytes, error);
        expected = (size_t)facts.st_size;
    }
    while (bytes->size <= limit_bytes) {
        size_t needed = (bytes->size > expected ? bytes->size : expected) + 2;
        if (!VGK_RESERVE(bytes->data, capacity, needed, error))
            return false;
        size_t room = capacity - 1 - bytes->size, allowed = limit_bytes - bytes->size;
        ssize_t got = read(file, bytes->data + bytes->size, room <= allowed ? room : allowed + 1);
        if (got < 0 && errno != EINTR)
            return vgk_fail_errno(error, path, "read");
        bytes->size += got > 0 ? (size_t)got : 0;
        bytes->data[bytes->size] = '\0';
        if (got == 0)
            return true;
    }
    return refuse_size(path, limit_bytes, error);
}

bool vgk_os_read_file(const char *path, size_t limit_bytes, struct vgk_bytes *bytes,
                      struct vgk_error *error) {
    *bytes = (struct vgk_bytes){0};
    bool standard = strcmp(path, "-") == 0;
    int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return vgk_fail_errno(error, path, "open");
    bool done = read_all(file, path, limit_bytes, bytes, error);
    if (!standard)
        close(file);
    if (!done) {
        free(bytes->data);
        *bytes = (struct vgk_bytes){0};
    }
    return done;
}

bool vgk_os_make_parents(const char *path, struct vgk_error *error) {
    char *folder = vgk_format(error, "%s", path);
    bool done = folder != NULL;
    for (char *slash = folder; done && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        struct stat facts;
        done = stat(folder, &facts) == 0 || mkdir(folder, 0777) == 0 || errno == EEXIST ||
               vgk_fail_errno(error, folder, "create the folder");
        *slash = '/';
    }
    free(folder);
    return done;
}
