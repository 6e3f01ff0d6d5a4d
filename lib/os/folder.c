#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "os/folder.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

bool vgk_os_facts(const char *path, struct vgk_file_facts *facts) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return false;
    bool is_link = S_ISLNK(status.st_mode);
    if (is_link && stat(path, &status) != 0)
        return false;
    *facts = (struct vgk_file_facts){.is_folder = S_ISDIR(status.st_mode),
                                     .is_regular = S_ISREG(status.st_mode),
                                     .is_link = is_link,
                                     .size = status.st_size,
                                     .changed_s = status.st_ctime,
                                     .age_s = time(NULL) - status.st_mtime};
    return true;
}

bool vgk_os_real_path(const char *path, char real[VGK_PATH_BYTES]) {
    return realpath(path, real) != NULL;
}

bool vgk_os_find_program(const char *name, char path[VGK_PATH_BYTES]) {
    for (const char *at = getenv("PATH"); at && *at; at += strspn(at, ":")) {
        size_t size = strcspn(at, ":");
        snprintf(path, VGK_PATH_BYTES, "%.*s/%s", (int)size, at, name);
        if (access(path, X_OK) == 0)
            return true;
        at += size;
    }
    return false;
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

char *vgk_os_list_folder(const char *path) {
    struct dirent **entries;
    int count = scandir(path, &entries, is_child, by_bytes);
    if (count < 0)
        return NULL;
    size_t size = 1;
    for (int i = 0; i < count; i++)
        size += strlen(entries[i]->d_name) + 1;
    char *names = calloc(size, 1), *at = names;
    for (int i = 0; i < count; i++) {
        if (names)
            at = stpcpy(at, entries[i]->d_name) + 1;
        free(entries[i]);
    }
    free(entries);
    return names;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

void vgk_os_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void vgk_os_touch(const char *path) {
    utimensat(AT_FDCWD, path, NULL, 0);
}

int vgk_os_make_scratch(char *pattern) {
    int descriptor = mkdtemp(pattern) ? open(pattern, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0)
        flock(descriptor, LOCK_SH);
    return descriptor;
}

bool vgk_os_scratch_in_use(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool in_use = descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) != 0;
    vgk_os_close(&descriptor);
    return in_use;
}

bool vgk_os_link(const char *path, const char *new_path) {
    return link(path, new_path) == 0;
}

bool vgk_os_make_pipe(int ends[2], int inherited) {
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[!inherited], F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
#endif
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

int vgk_os_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (int)count;
}
