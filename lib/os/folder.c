#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for flock
#include "os/folder.h"
#include "base/array.h"
#include "os/pipe.h"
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
#include <vgakit/os.h>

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
                                     .age_s = time(nullptr) - status.st_mtime};
    return true;
}

bool vgk_os_real_path(const char *path, char real[VGK_PATH_BYTES]) {
    return realpath(path, real) != nullptr;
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

bool vgk_os_make_parents(const char *path, struct vgk_error *error) {
    char *folder = vgk_format(error, "%s", path);
    bool done = folder != nullptr;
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
        return nullptr;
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

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    remove(path);
    return 0;
}

void vgk_os_remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void vgk_os_touch(const char *path) {
    utimensat(AT_FDCWD, path, nullptr, 0);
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
